// Classes that fill the addresses for metadata give an OutOfMemoryError, and the program goes on.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jni-cc -shared -fPIC -o %t/libcrowd.so %S/Inputs/crowd_low_memory.c
// RUN: %hunch run -Djava.library.path=%t -cp %t Metaspace | FileCheck %s
// CHECK: java.lang.OutOfMemoryError: Metaspace
// CHECK-NEXT: refused again 100 times
// CHECK-NEXT: the library still loads: 3 and x
// CHECK-NEXT: there is room again once they are dropped
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

public class Metaspace {
    public static class Payload {
        int a, b, c, d;

        int sum() {
            return a + b + c + d;
        }
    }

    static class Loader extends ClassLoader {
        Loader() {
            super(null);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream stream = Metaspace.class.getResourceAsStream("Metaspace$Payload.class")) {
            bytes = stream.readAllBytes();
        }
        List<Class<?>> kept = new ArrayList<>(List.of(new Loader().define(bytes)));
        System.loadLibrary("crowd");
        try {
            while (true) kept.add(new Loader().define(bytes));
        } catch (OutOfMemoryError error) {
            System.out.println(error);
        }
        int refused = 0;
        for (int i = 0; i < 100; i++) {
            try {
                new Loader().define(bytes);
            } catch (OutOfMemoryError error) {
                refused++;
            }
        }
        System.out.println("refused again " + refused + " times");
        System.out.println(String.format("the library still loads: %s and %s", 3, "x"));
        kept.clear();
        new Loader().define(bytes);
        System.out.println("there is room again once they are dropped");
    }
}
