package dawn.maven;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.spi.connector.transport.AbstractTransporter;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PeekTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.eclipse.aether.spi.connector.transport.TransporterFactory;
import org.eclipse.aether.transfer.TransferCancelledException;

/** Downloads with curl, so that jars come through the same proxies as Dawn's archives. */
final class CurlTransporter extends AbstractTransporter {
  private static final int NO_SUCH_FILE = 37;

  record Factory(String curl) implements TransporterFactory {
    @Override
    public Transporter newInstance(RepositorySystemSession session, RemoteRepository repository) {
      return new CurlTransporter(
          curl, repository.getUrl().replaceAll("/*$", "").replace(" ", "%20"));
    }

    @Override
    public float getPriority() {
      return 0;
    }
  }

  private final String curl;
  private final String base;

  private CurlTransporter(String curl, String base) {
    this.curl = curl;
    this.base = base;
  }

  private byte[] download(String path) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(curl, "--silent", "--show-error", "--fail", "--location",
        "--globoff", "--proto", "=http,https,file", "--proto-redir", "=http,https",
        "--connect-timeout", "30", "--speed-time", "60", "--url", base + "/" + path)
                          .start();
    byte[] content = process.getInputStream().readAllBytes();
    String complaint =
        new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    int status = process.waitFor();
    if (status == NO_SUCH_FILE || (status != 0 && complaint.contains("error: 404")))
      throw new FileNotFoundException(path);
    if (status != 0)
      throw new IOException(complaint);
    return content;
  }

  @Override
  public int classify(Throwable error) {
    return error instanceof FileNotFoundException ? ERROR_NOT_FOUND : ERROR_OTHER;
  }

  @Override
  protected void implPeek(PeekTask task) throws IOException, InterruptedException {
    download(task.getLocation().toASCIIString());
  }

  @Override
  protected void implGet(GetTask task)
      throws IOException, InterruptedException, TransferCancelledException {
    byte[] content = download(task.getLocation().toASCIIString());
    utilGet(task, new ByteArrayInputStream(content), true, content.length, false);
  }

  @Override
  protected void implPut(PutTask task) {
    throw new UnsupportedOperationException("nothing is uploaded");
  }

  @Override
  protected void implClose() {}
}
