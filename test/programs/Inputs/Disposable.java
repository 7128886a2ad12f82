import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;

/** A loader with a copy of its own of each class that has `$Fresh` in its name. */
final class Disposable extends ClassLoader {
    static byte[] bytesOf(String name) {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return file.readAllBytes();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Collects twice, since the library may need one collection to let go. */
    static boolean dies(Reference<?> reference) {
        System.gc();
        System.gc();
        return reference.refersTo(null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.contains("$Fresh")) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        byte[] bytes = bytesOf(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    @SuppressWarnings("unchecked")
    <T> T create(String name) throws ReflectiveOperationException {
        return (T) loadClass(name).getConstructor().newInstance();
    }
}
