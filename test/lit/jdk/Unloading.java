// When classes are unloaded, and what an operator sees of it. test/programs/unloading has what keeps them alive.
//
// RUN: rm -rf %t && %javac -d %t %s %root/test/programs/Inputs/Disposable.java
// DEFINE: %{run} = %hunch run -XX:StatsFile=%t/stats.json -cp %t
// DEFINE: %{stats} = %check-stats %t/stats.json
//
// RUN: %{run} -Xlog:class+unload Unloading count | FileCheck %s --check-prefix=COUNT
// RUN: %{stats} 'classes.unloaded == 10' 'classes.loaded > 400'
// COUNT-COUNT-10: [class,unload] unloading class Unloading$FreshTask 0x
// COUNT-NEXT: 10 unloaded, and the rest loaded: true
// RUN: %{run} -Xnoclassgc Unloading count | grep '^0 unloaded'
// RUN: %{run} -XX:-ClassUnloading Unloading count | grep '^0 unloaded'
//
// The heap is too large to be collected, so it is the growth of metadata that frees the classes.
// RUN: %{run} -Xmn400m -Xmx1g -XX:MetaspaceSize=2m -Xlog:gc Unloading drop | FileCheck %s --check-prefix=GROWTH
// GROWTH-COUNT-2: Pause Full (Metadata GC Threshold)
// GROWTH: defined 3000
// RUN: %{run} -Xmn400m -Xmx1g -XX:MetaspaceSize=1g Unloading drop && %{stats} 'classes.unloaded == 0'
//
// RUN: %{run} -XX:MaxMetaspaceSize=2m Unloading drop | grep -x 'defined 3000'
// RUN: %{run} -XX:MaxMetaspaceSize=2m Unloading keep | FileCheck %s --check-prefix=LIMIT
// LIMIT: java.lang.OutOfMemoryError: Metaspace
// LIMIT-NEXT: defined 3000
//
// Soft references to classes give way when those outgrow the heap, though that has room.
// RUN: %{run} -Xmx32m -XX:MetaspaceSize=2m Unloading soft && %{stats} 'classes.unloaded > 0'
//
// Classes die while the compilers are at work on them.
// RUN: %{run} -XX:+StressUnloading -XX:CompileThresholdScaling=0.02 -XX:ParallelGCThreads=4 Unloading hot | grep -x 'sum 1498500000'
// RUN: %{stats} 'classes.unloaded > 250' 'compilations.by_tier.4 > 0' 'compilations.evicted > 0'
//
// The profile of a class that has gone is saved all the same, and can be loaded for classes that go again.
// RUN: %{run} -XX:+StressUnloading -XX:SaveProfile=%t/profile.json Unloading hot && grep -q 'FreshTask::applyAsInt' %t/profile.json
// RUN: %{run} -XX:+StressUnloading -XX:LoadProfile=%t/profile.json Unloading hot | grep -x 'sum 1498500000'
// RUN: %{run} -XX:+StressUnloading -XX:HotSpotDetection=traces -XX:EventLog=%t/log Unloading hot | grep -x 'sum 1498500000'
// RUN: grep -q '"event":"discard".*"cause":"a class was unloaded"' %t/log
//
// A native library belongs to one loader at a time, so the second could not load it if the first still had it.
// RUN: %jni-cc -shared -fPIC -o %t/libfarewell.so %S/Inputs/farewell.c
// RUN: %{run} -Djava.library.path=%t Unloading library | FileCheck %s --check-prefix=LIBRARY
// LIBRARY: 42
// LIBRARY-NEXT: the library is unloaded
// LIBRARY-NEXT: 42
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

public class Unloading {
    public static class FreshTask implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) { return value / 10; }
    }

    public static class FreshNative implements IntSupplier {
        static native int answer();

        @Override
        public int getAsInt() {
            System.loadLibrary("farewell");
            return answer();
        }
    }

    static IntUnaryOperator newTask() throws Exception { return new Disposable().create("Unloading$FreshTask"); }

    static void count() throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        for (int i = 0; i < 10; i++) newTask();
        System.gc();
        long unloaded = classes.getUnloadedClassCount();
        System.out.println(unloaded + " unloaded, and the rest loaded: "
                + (classes.getTotalLoadedClassCount() - unloaded == classes.getLoadedClassCount()));
    }

    static void define(boolean keeps) throws Exception {
        List<Object> kept = new ArrayList<>();
        try {
            while (keeps && kept.size() < 100_000) kept.add(newTask());
        } catch (OutOfMemoryError error) {
            System.out.println(error);
        }
        kept.clear();
        for (int i = 0; i < 3000; i++) newTask();
        System.out.println("defined 3000");
    }

    static long drive(IntUnaryOperator task) {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) sum += task.applyAsInt(i);
        return sum;
    }

    static void useLibrary() throws Exception {
        System.out.println(new Disposable().<IntSupplier>create("Unloading$FreshNative").getAsInt());
    }

    /** The library's cleaner unloads it, some time after the collection. */
    static void useLibraryOnceFree() throws Exception {
        while (true) {
            System.gc();
            try {
                useLibrary();
                return;
            } catch (UnsatisfiedLinkError stillLoaded) {
                Thread.sleep(10);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "count" -> count();
            case "drop", "keep" -> define(args[0].equals("keep"));
            case "soft" -> {
                List<Object> cache = new ArrayList<>();
                for (int i = 0; i < 12_000; i++) cache.add(new java.lang.ref.SoftReference<>(newTask()));
            }
            case "hot" -> {
                long sum = 0;
                for (int i = 0; i < 300; i++) sum += drive(newTask());
                System.out.println("sum " + sum);
            }
            default -> {
                useLibrary();
                useLibraryOnceFree();
            }
        }
    }
}
