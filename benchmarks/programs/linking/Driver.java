import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Links every class of each argument, a JDK module or a path of jars, and lists those that fail. Initializes none. */
public class Driver {
    // A VM trusts the boot loader's classes, and no other loader may define one in java.*. So a copy of java.base moves
    // to jav_.*, except for the classes that the verifier knows by name.
    static final List<String> STAYING = List.of("lang/Object", "lang/String", "lang/Class", "lang/Throwable",
            "lang/Cloneable", "io/Serializable", "lang/invoke/MethodHandle", "lang/invoke/MethodType");
    static final Pattern MOVING = Pattern.compile("java/(?!(?:" + String.join("|", STAYING) + ")(?![\\w$]))");

    static String move(String text) {
        String moved = text.contains("java/") ? MOVING.matcher(text).replaceAll("jav_/") : text;
        // HotSpot lets only its own loaders extend a class in a package of this name.
        return moved.replace("jdk/internal/reflect/", "jdk/internal/reflec_/");
    }

    /** Renames within the constant pool's strings, whose lengths stay the same. */
    static byte[] move(byte[] file) {
        ByteBuffer pool = ByteBuffer.wrap(file).position(8);
        for (int count = pool.getChar(), index = 1; index < count; index++) {
            int tag = pool.get();
            int size = switch (tag) {
                case 1 -> pool.getChar();
                case 7, 8, 16, 19, 20 -> 2;
                case 15 -> 3;
                case 5, 6 -> 8;
                default -> 4;
            };
            if (tag == 5 || tag == 6) index++;
            if (tag == 1) {
                String text = new String(file, pool.position(), size, StandardCharsets.ISO_8859_1);
                pool.put(move(text).getBytes(StandardCharsets.ISO_8859_1));
            } else {
                pool.position(pool.position() + size);
            }
        }
        return file;
    }

    /** Defines its own copy of each class that it is given, and so has the VM verify it. */
    static final class CopyLoader extends ClassLoader {
        final Map<String, byte[]> files = new TreeMap<>();

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] file = files.get(name);
            if (file == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        }
    }

    static List<String> classesUnder(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.map(path -> root.relativize(path).toString())
                    .filter(name -> name.endsWith(".class") && !name.contains("-")) // Not module-info or META-INF.
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .sorted()
                    .toList();
        }
    }

    /** The name of the error, or null if the class links. */
    static String link(ClassLoader loader, String name) {
        try {
            Class.forName(name, false, loader).getConstructors();
            return null;
        } catch (ClassNotFoundException | LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }

    static void linkAll(String title, ClassLoader loader, Collection<String> names) {
        int linked = 0;
        for (String name : names) {
            String error = link(loader, name);
            if (error == null) linked++;
            else System.out.println("  " + name + ": " + error);
        }
        System.out.println(title + ": " + linked + " of " + names.size() + " classes link");
    }

    static void linkModule(String module) throws IOException {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module);
        boolean moves = module.equals("java.base");
        CopyLoader loader = new CopyLoader();
        for (String name : classesUnder(root)) {
            String copy = moves ? move(name) : name;
            if (copy.startsWith("java/")) continue;
            byte[] file = Files.readAllBytes(root.resolve(name + ".class"));
            loader.files.put(copy.replace('/', '.'), moves ? move(file) : file);
        }
        linkAll(module, loader, loader.files.keySet());
    }

    static void linkJars(String path) throws IOException {
        List<URL> urls = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (String jar : path.split(":")) {
            urls.add(Path.of(jar).toUri().toURL());
            urls.add(new URL("jar:" + Path.of(jar).toUri() + "!/Lib/")); // The root of Jython's compiled modules.
            try (FileSystem zip = FileSystems.newFileSystem(Path.of(jar))) {
                for (String name : classesUnder(zip.getPath("/"))) {
                    names.add(name.replaceFirst("^Lib/", "").replace('/', '.'));
                }
            }
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            linkAll(path, loader, names);
        }
    }

    static class Canary {
        static int value() { return 0x1234; }
    }

    /** Makes sure that `link` does verify, with a method that returns an int as a reference. */
    static void checkThatLinkingVerifies() throws IOException {
        try (InputStream in = Driver.class.getResourceAsStream("Driver$Canary.class")) {
            String file = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            String broken = file.replace("\u0011\u0012\u0034\u00ac", "\u0011\u0012\u0034\u00b0");
            CopyLoader loader = new CopyLoader();
            loader.files.put("Driver$Canary", broken.getBytes(StandardCharsets.ISO_8859_1));
            if (!"VerifyError".equals(link(loader, "Driver$Canary"))) throw new AssertionError("nothing is verified");
        }
    }

    public static void main(String[] args) throws IOException {
        checkThatLinkingVerifies();
        for (String source : args) {
            if (source.endsWith(".jar")) linkJars(source);
            else linkModule(source);
        }
    }
}
