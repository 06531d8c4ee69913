package dawn.maven;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.AbstractTransporter;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PeekTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterFactory;
import org.eclipse.aether.transfer.TransferCancelledException;

/** Gives the resolver the files of the {@link Mirror}, whichever repository it asks. */
final class MirrorTransporter extends AbstractTransporter {
  record Factory(Mirror mirror) implements TransporterFactory {
    @Override
    public Transporter newInstance(RepositorySystemSession session, RemoteRepository repository) {
      return new MirrorTransporter(mirror);
    }

    @Override
    public float getPriority() {
      return 0;
    }
  }

  private final Mirror mirror;

  private MirrorTransporter(Mirror mirror) {
    this.mirror = mirror;
  }

  @Override
  public int classify(Throwable error) {
    return error instanceof FileNotFoundException ? ERROR_NOT_FOUND : ERROR_OTHER;
  }

  @Override
  protected void implPeek(PeekTask task) throws IOException, InterruptedException {
    mirror.fetch(task.getLocation().toASCIIString());
  }

  @Override
  protected void implGet(GetTask task)
      throws IOException, InterruptedException, TransferCancelledException {
    byte[] content = mirror.fetch(task.getLocation().toASCIIString());
    utilGet(task, new ByteArrayInputStream(content), true, content.length, false);
  }

  @Override
  protected void implPut(PutTask task) {
    throw new UnsupportedOperationException("nothing is uploaded");
  }

  @Override
  protected void implClose() {}
}
