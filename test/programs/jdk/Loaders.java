import java.io.*;
import java.lang.invoke.MethodHandles;
import java.security.*;
import java.util.*;
import java.util.function.Supplier;
import javax.security.auth.Subject;

/** Class loaders of the program's own, hidden classes, services and the walk up a stack. */
@SuppressWarnings("removal")
public class Loaders {
    public static class Plugin implements Supplier<String> {
        static int instances;
        @Override public String get() {
            return ++instances + " from " + StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static class Isolating extends ClassLoader {
        static { registerAsParallelCapable(); }
        Isolating() { super("isolating", Loaders.class.getClassLoader()); }
        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
    }

    static void show(java.util.concurrent.Callable<Object> attempt) {
        try {
            System.out.println(attempt.call());
        } catch (Throwable e) {
            System.out.println(e.toString().replaceAll("@\\w+", "@"));
        }
    }

    static List<String> frames(int depth) {
        if (depth > 0) return frames(depth - 1);
        return StackWalker.getInstance().walk(all -> all.skip(38).map(f -> f.getMethodName() + ":" + f.getLineNumber()).toList());
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream in = Loaders.class.getResourceAsStream("Loaders$Plugin.class")) { bytes = in.readAllBytes(); }
        System.out.println(new Plugin().get());
        Isolating loader = new Isolating();
        Object other = loader.define("Loaders$Plugin", bytes).getConstructor().newInstance();
        System.out.println(((Supplier<?>) other).get() + " " + (Class.forName("Loaders$Plugin", false, loader) == other.getClass()));
        show(() -> (Plugin) other);
        show(() -> loader.define("Loaders$Plugin", bytes));
        show(() -> loader.define("Misnamed", bytes));
        show(() -> new Isolating().define(null, Arrays.copyOf(bytes, 40)));
        show(() -> new Isolating().define("java.lang.Plugin", bytes));

        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
        System.out.println(hidden.isHidden() + " " + hidden.getName().startsWith("Loaders$Plugin/0x") + " " + hidden.getNestHost());

        System.out.println(String.class.getModule() + " " + int[].class.getModule() + " " + java.sql.Date.class.getClassLoader().getName());
        System.out.println(String.class.getPackage() + " " + java.util.logging.Logger.getLogger("a").getName());
        System.out.println(java.util.spi.ToolProvider.findFirst("jar").get().name());
        Supplier<List<String>> viaLambda = () -> frames(40);
        System.out.println(viaLambda.get());

        // The subject travels in the context that doPrivileged is given.
        Subject subject = new Subject();
        if (Runtime.version().feature() < 25)
            System.out.println(Subject.doAs(subject, (PrivilegedAction<Boolean>) () -> Subject.getSubject(AccessController.getContext()) == subject));
    }
}
