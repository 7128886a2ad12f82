// No ordinary loader defines a class under java/, and a security manager is asked wherever code names a class.
// UNSUPPORTED: jdk25
// RUN: rm -rf %t && %javac -d %t %s %S/Inputs/ClassBytes.java
// RUN: %java -Xint -Djava.security.manager=allow -cp %t PackageChecks > %t/expected
// RUN: %hunch run -Djava.security.manager=allow -cp %t PackageChecks | diff %t/expected - && FileCheck %s < %t/expected
// CHECK: java/lang/String: java.lang.SecurityException: {{.*}} prohibited package name: java.lang
// CHECK: used before: class java.util.zip.CRC32
// CHECK: forName: java.lang.SecurityException: java.util.zip

import java.lang.invoke.*;
import java.security.*;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.zip.*;

@SuppressWarnings("removal")
public class PackageChecks extends ClassLoader {
    PackageChecks() { super(null); }

    static Object define(String name, String parent, String... interfaces) throws Exception {
        byte[] bytes = ClassBytes.of(ClassBytes.CLASS, name, parent, interfaces);
        return new PackageChecks().defineClass(null, bytes, 0, bytes.length);
    }

    static void attempt(String what, Callable<Object> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Throwable e) {
            System.out.println(what + ": " + e.toString().replaceAll(" @\\w+", ""));
        }
    }

    static class Early { static Object use() { return CRC32.class; } }
    static class WithField { Adler32 field; }
    static class WithParameter { void method(Adler32[] each) {} }
    static class WithResult { Adler32 method() { return null; } }
    static class WithThrows { WithThrows() throws DataFormatException {} }
    static class WithLambda { static Object use() { Supplier<Adler32> none = () -> null; return none != null; } }
    record WithComponent(Adler32 component) {}

    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"java/util/Mine", "java/lang/String", "java/Mine", "javax/Mine", "java"})
            attempt(name, () -> define(name, "java/lang/Object"));
        attempt("a second root", () -> define("java/lang/Object", null));

        Early.use();
        System.setSecurityManager(new SecurityManager() {
            @Override public void checkPermission(Permission permission) {}

            // Loaders ask too, but then no frame of ClassLoader.checkPackageAccess is on the stack.
            @Override public void checkPackageAccess(String name) {
                if (!name.equals("java.util.zip")) return;
                for (StackTraceElement frame : new Throwable().getStackTrace())
                    if (frame.toString().contains("java.lang.ClassLoader.checkPackageAccess"))
                        throw new SecurityException(name);
            }
        });
        attempt("used before", () -> CRC32.class);
        attempt("constant", () -> Adler32.class);
        attempt("forName", () -> Class.forName("java.util.zip.Adler32"));
        attempt("forName of an array", () -> Class.forName("[[Ljava.util.zip.Adler32;", false, new PackageChecks()));
        attempt("forName by the boot loader", () -> Class.forName("java.util.zip.Adler32", false, null));
        attempt("superclass", () -> define("Sub", "java/util/zip/Adler32"));
        attempt("inaccessible superclass", () -> define("Sub", "java/util/zip/ZipUtils"));
        attempt("interface", () -> define("Sub", "java/lang/Object", "java/util/zip/Checksum"));
        attempt("field", () -> WithField.class.getDeclaredFields().length);
        attempt("parameter", () -> WithParameter.class.getDeclaredMethods().length);
        attempt("result", () -> WithResult.class.getDeclaredMethods().length);
        attempt("throws", () -> WithThrows.class.getDeclaredConstructors().length);
        attempt("component", () -> WithComponent.class.getRecordComponents().length);
        attempt("method type", () -> WithLambda.use());
    }
}
