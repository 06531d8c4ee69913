package dawn.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.repository.internal.MavenRepositorySystemUtils;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.connector.basic.BasicRepositoryConnectorFactory;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.impl.DefaultServiceLocator;
import org.eclipse.aether.repository.LocalRepository;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.spi.connector.RepositoryConnectorFactory;
import org.eclipse.aether.spi.connector.transport.TransporterFactory;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ChecksumFailureException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;

/**
 * Usage: Resolve CURL REPOSITORY_URL LOCAL_REPOSITORY COORDINATE... Prints the run-time class path,
 * one jar on each line, relative to the local repository.
 */
public final class Resolve {
  private Resolve() {}

  /** Some repositories have no checksums, but a wrong one is a damaged download. */
  private static final class ChecksumGuard extends AbstractTransferListener {
    @Override
    public void transferCorrupted(TransferEvent event) throws TransferCancelledException {
      if (event.getException() instanceof ChecksumFailureException failure
          && failure.getExpected() != null && !failure.getExpected().isEmpty())
        throw new TransferCancelledException("it does not have its checksum");
    }
  }

  public static void main(String[] arguments) {
    DefaultServiceLocator services = MavenRepositorySystemUtils.newServiceLocator();
    services.addService(RepositoryConnectorFactory.class, BasicRepositoryConnectorFactory.class);
    services.setServices(TransporterFactory.class, new CurlTransporter.Factory(arguments[0]));
    RepositorySystem system = services.getService(RepositorySystem.class);

    DefaultRepositorySystemSession session = MavenRepositorySystemUtils.newSession();
    Path local = Path.of(arguments[2]);
    session.setLocalRepositoryManager(
        system.newLocalRepositoryManager(session, new LocalRepository(local.toFile(), "simple")));
    session.setSystemProperties(System.getProperties());
    // Only the one repository is asked, and a POM that cannot be read is an error.
    session.setIgnoreArtifactDescriptorRepositories(true);
    RemoteRepository remote =
        new RemoteRepository.Builder("central", "default", arguments[1]).build();
    session.setMirrorSelector(other -> remote);
    session.setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false));
    session.setTransferListener(new ChecksumGuard());

    List<Dependency> roots = Arrays.stream(arguments)
                                 .skip(3)
                                 .map(text -> new Dependency(new DefaultArtifact(text), "compile"))
                                 .toList();
    DependencyRequest request =
        new DependencyRequest(new CollectRequest(roots, null, List.of(remote)),
            DependencyFilterUtils.classpathFilter("runtime"));
    try {
      for (ArtifactResult result :
          system.resolveDependencies(session, request).getArtifactResults()) {
        File file = result.getArtifact().getFile();
        if (file.getName().endsWith(".jar"))
          System.out.println(local.relativize(file.toPath()));
      }
    } catch (RepositoryException failure) {
      System.err.println(reasonFor(failure));
      System.exit(1);
    }
  }

  /** The innermost cause that still names an artifact. */
  private static String reasonFor(Throwable failure) {
    String reason = failure.getMessage();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (String.valueOf(cause.getMessage()).matches("(?s).*\\S+:\\S+:\\S+.*"))
        reason = cause.getMessage();
    }
    return reason;
  }
}
