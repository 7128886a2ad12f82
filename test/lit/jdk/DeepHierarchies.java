// Hierarchies far deeper than a native stack, or with billions of paths, give an answer or an error.
// RUN: rm -rf %t && %javac -d %t %s %S/Inputs/ClassBytes.java
// RUN: %hunch run -Xss256k -cp %t DeepHierarchies | FileCheck %s --match-full-lines
// CHECK:      classes at once: StackOverflowError
// CHECK-NEXT: classes in turn: NoSuchFieldException
// CHECK-NEXT: interfaces at once: StackOverflowError
// CHECK-NEXT: interfaces in turn: NoSuchFieldException
// CHECK-NEXT: diamonds: NoSuchFieldException
// CHECK-NEXT: 255 dimensions, and then IllegalArgumentException

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;

public class DeepHierarchies extends ClassLoader {
    /** The name is a letter for the shape, and the depth. */
    @Override protected Class<?> findClass(String name) {
        char shape = name.charAt(0);
        int depth = Integer.parseInt(name.substring(1));
        String[] above = depth == 0 ? new String[0]
                : shape == 'C' || shape == 'I' ? new String[] {"" + shape + (depth - 1)}
                : new String[] {"L" + (depth - 1), "R" + (depth - 1)};
        try {
            byte[] bytes = shape == 'C'
                    ? ClassBytes.of(ClassBytes.CLASS, name, depth == 0 ? "java/lang/Object" : above[0])
                    : ClassBytes.of(ClassBytes.INTERFACE, name, "java/lang/Object", above);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void search(String what, char shape, int first, int last) {
        try {
            ClassLoader loader = new DeepHierarchies();
            Class<?> type = null;
            for (int depth = first; depth <= last; depth++) type = Class.forName("" + shape + depth, true, loader);
            MethodHandles.lookup().findStaticGetter(type, "absent", int.class);
        } catch (ReflectiveOperationException | StackOverflowError e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) {
        search("classes at once", 'C', 5000, 5000);
        search("classes in turn", 'C', 0, 5000);
        search("interfaces at once", 'I', 1500, 1500);
        search("interfaces in turn", 'I', 0, 1500);
        search("diamonds", 'L', 0, 40);
        int dimensions = 0;
        try {
            for (Class<?> type = int.class;; dimensions++)
                type = java.lang.reflect.Array.newInstance(type, 0).getClass();
        } catch (IllegalArgumentException e) {
            System.out.println(dimensions + " dimensions, and then IllegalArgumentException");
        }
    }
}
