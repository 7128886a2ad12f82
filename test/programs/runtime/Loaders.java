// Class loaders: separate namespaces, bad class files, remembered failures and loader constraints.
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class Loaders {
    public static class Token {}

    public static class Maker {
        public static Token kept = new Token();
        public static Token make() { return new Token(); }
        public void accept(Token token) {}
        static void packagePrivate() {}
    }

    public interface Sink { void accept(Token token); }

    public static class CallsMaker implements Runnable {
        public void run() { new Token(); Maker.make(); }
    }

    public static class ReadsMaker implements Runnable {
        public void run() { new Token(); Object kept = Maker.kept; }
    }

    public static class LoadsLate implements Runnable {
        public void run() { Maker.make(); new Token(); }
    }

    public static class Overrides extends Maker implements Runnable {
        public void accept(Token token) {}
        public void run() { new Token(); }
    }

    public static class Implements implements Sink, Runnable {
        public void accept(Token token) {}
        public void run() {}
    }

    public static class CrossesPackages implements Runnable {
        public void run() { Maker.packagePrivate(); }
    }

    public static class NeedsToken implements Runnable {
        public void run() { new Token(); }
    }

    static class Secret {}
    public static class ExtendsSecret extends Secret {}
    public sealed interface Closed permits Permitted {}
    public static final class Permitted implements Closed {}

    // Defines the listed classes itself, and leaves the others to the application's loader.
    static class Isolating extends ClassLoader {
        final List<String> own = new ArrayList<>();
        String refused = "";
        RuntimeException failure;

        Isolating(String... simpleNames) {
            super("isolating", Loaders.class.getClassLoader());
            for (String name : simpleNames) own.add("Loaders$" + name);
        }

        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(refused)) {
                if (failure != null) throw failure;
                throw new ClassNotFoundException("refused");
            }
            if (!own.contains(name)) return super.loadClass(name, resolve);
            Class<?> known = findLoadedClass(name);
            return known != null ? known : define(name, bytesOf(name));
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = Loaders.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    static void report(Throwable e) {
        StringBuilder text = new StringBuilder(e.toString());
        // Identity hashes are the VM's own affair.
        for (int at; (at = text.indexOf(" @")) >= 0; ) {
            int end = at + 2;
            while (end < text.length() && Character.digit(text.charAt(end), 16) >= 0) end++;
            text.delete(at, end);
        }
        System.out.println(text + (e.getCause() == null ? "" : " <- " + e.getCause()));
    }

    static void run(Isolating loader, String simpleName) {
        try {
            Class<?> type = Class.forName("Loaders$" + simpleName, true, loader);
            ((Runnable) type.getConstructor().newInstance()).run();
            System.out.println(simpleName + " ran");
        } catch (ReflectiveOperationException | LinkageError | IllegalStateException e) {
            report(e);
        }
    }

    static void define(Isolating loader, String name, byte[] bytes) {
        try {
            System.out.println("defined " + loader.define(name, bytes).getName());
        } catch (LinkageError e) {
            report(e);
        }
    }

    static void namespaces() throws Exception {
        Isolating loader = new Isolating("Token");
        Class<?> token = loader.loadClass("Loaders$Token");
        Class<?> array = Class.forName("[[LLoaders$Token;", false, loader);
        System.out.println((token == Token.class) + " " + (array.getComponentType().getComponentType() == token) + " "
                + (array.getClassLoader() == loader));
        try {
            Token ours = (Token) token.getConstructor().newInstance();
        } catch (ClassCastException e) {
            report(e);
        }
        define(loader, "Loaders$Token", bytesOf("Loaders$Token"));
        run(new Isolating("CrossesPackages"), "CrossesPackages");
        run(new Isolating("ExtendsSecret"), "ExtendsSecret");
        run(new Isolating("Permitted"), "Permitted");
    }

    static void badBytes() {
        byte[] bytes = bytesOf("Loaders$Token");
        define(new Isolating(), "Other", bytes);
        define(new Isolating(), null, bytes);
        define(new Isolating(), "Loaders$Token", Arrays.copyOf(bytes, 20));
    }

    static void rememberedFailures() {
        Isolating loader = new Isolating("NeedsToken");
        loader.refused = "Loaders$Token";
        loader.failure = new IllegalStateException("not a linkage error, so not remembered");
        run(loader, "NeedsToken");
        loader.failure = null;
        run(loader, "NeedsToken");
        loader.refused = "";
        run(loader, "NeedsToken");
    }

    static void constraints() throws Exception {
        Maker.make();
        for (String name : new String[] {"CallsMaker", "ReadsMaker", "LoadsLate", "Overrides", "Implements"}) {
            Isolating loader = new Isolating("Token", name);
            if (!name.equals("LoadsLate")) loader.loadClass("Loaders$Token");
            run(loader, name);
            run(new Isolating(name), name);
        }
    }

    public static void main(String[] args) throws Exception {
        namespaces();
        badBytes();
        rememberedFailures();
        constraints();
    }
}
