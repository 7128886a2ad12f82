import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * Deploys a web application again and again on an embedded Tomcat, on loopback. Its page has a cache of 20 MB, and
 * each deployment serves it often enough to compile it. Takes a scratch folder and the number of deployments.
 */
public class Redeploy {
    static final String PAGE = """
            <%! static final long[] CACHE = new long[2_500_000];
                static long work(int seed) {
                    long sum = 0;
                    for (int i = 0; i < 20_000; i++) sum += CACHE[(seed + i * 127) % CACHE.length]++;
                    return sum;
                } %><%= work(Integer.parseInt(request.getParameter("seed"))) %>""";

    static long serve(Tomcat tomcat, Path application) throws Exception {
        Context context = tomcat.addWebapp("/app", application.toString());
        long sum = 0;
        for (int request = 0; request < 50; request++) {
            URL url = new URL("http", "127.0.0.1", tomcat.getConnector().getLocalPort(), "/app/?seed=" + request % 5);
            try (InputStream body = url.openStream()) {
                sum += Long.parseLong(new String(body.readAllBytes()).trim());
            }
        }
        tomcat.getHost().removeChild(context);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Path application = Files.createDirectories(Path.of(args[0], "application")).toAbsolutePath();
        Files.writeString(application.resolve("index.jsp"), PAGE);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(args[0]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getHost().setAutoDeploy(false);
        tomcat.start();

        int count = Integer.parseInt(args[1]);
        long sum = 0;
        long start = System.nanoTime();
        for (int done = 1; done <= count; done++) {
            sum += serve(tomcat, application);
            if (done % (count / 10) != 0) continue;
            String resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmRSS")).findFirst().get();
            System.err.printf("%5d %6d ms  %s  %d classes%n", done, (System.nanoTime() - start) / 1_000_000, resident,
                    ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
            start = System.nanoTime();
        }
        tomcat.stop();
        tomcat.destroy();
        System.out.println(sum);
    }
}
