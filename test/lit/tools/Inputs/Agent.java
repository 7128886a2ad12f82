import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.lang.instrument.*;

/** Hands its Instrumentation to the test, and changes class files without a library. */
public class Agent {
    public static volatile Instrumentation instrumentation;
    public static volatile String options;

    public static void premain(String given, Instrumentation tool) { agentmain(given, tool); }

    public static void agentmain(String given, Instrumentation tool) {
        options = given;
        instrumentation = tool;
    }

    public static byte[] bytesOf(Class<?> type) throws IOException {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in.readAllBytes();
        }
    }

    /** Both texts have the same length. */
    public static byte[] replace(byte[] bytes, String from, String to) {
        return new String(bytes, ISO_8859_1).replace(from, to).getBytes(ISO_8859_1);
    }

    public static void redefine(Class<?> type, String from, String to) throws Exception {
        instrumentation.redefineClasses(new ClassDefinition(type, replace(bytesOf(type), from, to)));
    }
}
