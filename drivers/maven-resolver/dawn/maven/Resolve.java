package dawn.maven;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.repository.internal.MavenRepositorySystemUtils;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.connector.basic.BasicRepositoryConnectorFactory;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.LocalRepository;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.spi.connector.RepositoryConnectorFactory;
import org.eclipse.aether.spi.connector.transport.TransporterFactory;
import org.eclipse.aether.transfer.MetadataNotFoundException;
import org.eclipse.aether.util.artifact.SubArtifact;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.version.GenericVersionScheme;
import org.eclipse.aether.version.Version;

/**
 * Usage: Resolve LOCAL_REPOSITORY COORDINATE,... CURL_COMMAND... with the repository's URL on
 * stdin. Prints "outranked COORDINATE" for each that loses to a higher version, and then the
 * run-time class path, one jar on each line, relative to the local repository.
 */
public final class Resolve {
  /** Its URL is a stand-in, as the resolver writes it into messages and files. */
  private static final RemoteRepository REMOTE =
      new RemoteRepository.Builder("central", "default", "mirror:/").build();

  /** Notes what the resolver would otherwise keep to itself. */
  private static final class Witness extends AbstractRepositoryListener {
    final Set<File> poms = ConcurrentHashMap.newKeySet();
    volatile boolean sawInvalidPom;
    volatile Exception metadataFailure;

    @Override
    public void artifactResolved(RepositoryEvent event) {
      if (event.getFile() != null && event.getArtifact().getExtension().equals("pom"))
        poms.add(event.getFile());
    }

    @Override
    public void artifactDescriptorInvalid(RepositoryEvent event) {
      sawInvalidPom = true;
    }

    @Override
    public void metadataDownloaded(RepositoryEvent event) {
      Exception failure = event.getException();
      if (failure != null && !(failure instanceof MetadataNotFoundException))
        metadataFailure = failure;
    }
  }

  private final Path local;
  private final RepositorySystem system;
  private final DefaultRepositorySystemSession session = MavenRepositorySystemUtils.newSession();
  private final Witness witness = new Witness();

  // Resolver 1.9 deprecates the locator, but 1.6 has nothing else.
  @SuppressWarnings("deprecation")
  private Resolve(Path local, Mirror mirror) {
    this.local = local;
    var services = MavenRepositorySystemUtils.newServiceLocator();
    services.addService(RepositoryConnectorFactory.class, BasicRepositoryConnectorFactory.class);
    services.setServices(TransporterFactory.class, new MirrorTransporter.Factory(mirror));
    system = services.getService(RepositorySystem.class);
    session.setLocalRepositoryManager(
        system.newLocalRepositoryManager(session, new LocalRepository(local.toFile(), "simple")));
    session.setSystemProperties(System.getProperties());
    // Only the one repository is asked, and a POM that cannot be read is an error.
    session.setIgnoreArtifactDescriptorRepositories(true);
    session.setMirrorSelector(other -> REMOTE);
    session.setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false));
    // The mirror checks them, as the resolver takes one that it cannot get for an absent one.
    session.setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_IGNORE);
    session.setRepositoryListener(witness);
  }

  public static void main(String[] arguments) throws IOException {
    Path local = Path.of(arguments[0]);
    String url = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    Mirror mirror = new Mirror(List.of(arguments).subList(2, arguments.length), url, local);
    Resolve resolve = new Resolve(local, mirror);
    try {
      resolve.printJars(highestOf(arguments[1].split(",")));
    } catch (RepositoryException failure) {
      // The fault may lie in a parent of the POM that is blamed. All are fetched anew.
      if (resolve.witness.sawInvalidPom)
        resolve.witness.poms.forEach(File::delete);
      Exception hidden = resolve.witness.metadataFailure;
      String reason = hidden != null ? hidden.getMessage() : reasonFor(failure);
      System.err.println(reason.replaceAll(" (in|from/to) central \\(mirror:/\\)", ""));
      System.exit(1);
    }
  }

  private static Version versionOf(Artifact artifact) throws RepositoryException {
    return new GenericVersionScheme().parseVersion(artifact.getVersion());
  }

  private static List<Dependency> highestOf(String[] coordinates) throws RepositoryException {
    Map<String, Artifact> highest = new LinkedHashMap<>();
    for (String coordinate : coordinates) {
      Artifact artifact = new DefaultArtifact(coordinate);
      String name = artifact.getGroupId() + ":" + artifact.getArtifactId();
      Artifact rival = highest.putIfAbsent(name, artifact);
      if (rival == null)
        continue;
      boolean wins = versionOf(artifact).compareTo(versionOf(rival)) > 0;
      highest.put(name, wins ? artifact : rival);
      System.out.println("outranked " + name + ":" + (wins ? rival : artifact).getVersion());
    }
    return highest.values().stream().map(root -> new Dependency(root, "compile")).toList();
  }

  private void printJars(List<Dependency> roots) throws RepositoryException {
    DependencyRequest request =
        new DependencyRequest(new CollectRequest(roots, null, List.of(REMOTE)),
            DependencyFilterUtils.classpathFilter("runtime"));
    List<ArtifactResult> results;
    try {
      results = system.resolveDependencies(session, request).getArtifactResults();
    } catch (DependencyResolutionException failure) {
      if (!(failure.getCause() instanceof ArtifactResolutionException))
        throw failure;
      results = failure.getResult().getArtifactResults();
    }
    // Without the list of versions, a range was resolved among too few.
    if (witness.metadataFailure instanceof RepositoryException failure)
      throw failure;
    for (ArtifactResult result : results) {
      if (result.isResolved()) {
        File file = result.getArtifact().getFile();
        if (file.getName().endsWith(".jar"))
          System.out.println(local.relativize(file.toPath()));
      } else if (!result.isMissing() || !isOnlyPom(result.getRequest().getArtifact())) {
        throw new ArtifactResolutionException(List.of(result));
      }
    }
  }

  /** Whether it only lists other artifacts, and so has no jar. */
  private boolean isOnlyPom(Artifact artifact) {
    String path = session.getLocalRepositoryManager().getPathForLocalArtifact(
        new SubArtifact(artifact, "", "pom"));
    try (InputStream pom = new FileInputStream(local.resolve(path).toFile())) {
      return artifact.getClassifier().isEmpty()
          && new MavenXpp3Reader().read(pom, false).getPackaging().equals("pom");
    } catch (IOException | XmlPullParserException unreadable) {
      return false;
    }
  }

  /** The innermost cause that still names an artifact. */
  private static String reasonFor(Throwable failure) {
    String reason = failure.getMessage();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      // A POM with no names of its own is known only to the exception around it.
      if (String.valueOf(cause.getMessage()).contains("[unknown-artifact-id]"))
        return reason + ": " + cause.getMessage();
      if (String.valueOf(cause.getMessage()).matches("(?s).*\\S+:\\S+:\\S+.*"))
        reason = cause.getMessage();
    }
    return reason;
  }
}
