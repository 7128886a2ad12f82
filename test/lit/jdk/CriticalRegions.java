// While native code holds an array's address, the world can be stopped, and only a collection waits.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %jni-cc -shared -fPIC -o %t/libcritical.so %S/Inputs/critical.c
// RUN: %hunch run -Xmx32m -XX:+VerifyHeap -Djava.library.path=%t -cp %t CriticalRegions | FileCheck %s
// CHECK: a thread dump shows: hold
// CHECK-NEXT: the collection waits: true
// CHECK-NEXT: written through the address: 42
// CHECK-NEXT: allocating inside a region: OutOfMemoryError, and then 42
// CHECK-NEXT: a thread that ended inside one holds nothing up
public class CriticalRegions {
    /** Writes to the array once `release` has been called. */
    static native void hold(int[] array);
    static native boolean isHolding();
    static native void release();
    /** These two keep a region open from one call to the other. */
    static native void open(int[] array);
    static native void close(int[] array);

    static Object kept;

    public static void main(String[] args) throws Exception {
        System.loadLibrary("critical");
        int[] array = new int[1];
        Thread holder = new Thread(() -> hold(array));
        holder.start();
        while (!isHolding()) Thread.sleep(1);
        System.out.println("a thread dump shows: " + Thread.getAllStackTraces().get(holder)[0].getMethodName());

        Thread collector = new Thread(System::gc);
        collector.start();
        collector.join(200);
        System.out.println("the collection waits: " + collector.isAlive());
        release();
        holder.join();
        collector.join();
        System.out.println("written through the address: " + array[0]);

        // Binding a native method allocates, so both are called once beforehand.
        open(array);
        close(array);
        int[] young = new int[1];
        open(young);
        try {
            while (true) kept = new byte[1000];
        } catch (OutOfMemoryError expected) {
            close(young);
        }
        System.out.println("allocating inside a region: OutOfMemoryError, and then " + young[0]);

        Thread forgetful = new Thread(() -> open(array));
        forgetful.start();
        forgetful.join();
        System.gc();
        System.out.println("a thread that ended inside one holds nothing up");
    }
}
