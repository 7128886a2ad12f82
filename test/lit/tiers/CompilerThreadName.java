// `hunch bench` knows the compiler threads by their name.
// RUN: %hunch run %s | grep -x 'Hunch compiler'
import java.io.File;
import java.nio.file.Files;

public class CompilerThreadName {
    public static void main(String[] args) throws Exception {
        for (File thread : new File("/proc/self/task").listFiles())
            System.out.print(Files.readString(thread.toPath().resolve("comm")));
    }
}
