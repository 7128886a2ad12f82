// Each thing that keeps a loader's classes alive does so alone, and no longer than it lives itself.
// SOURCES: ../Inputs/Disposable.java
// STATS: classes.unloaded >= 12
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.SynchronousQueue;

public class WhatKeepsClasses {
    public static class FreshThing implements Runnable {
        public static int counter = 7;
        public static Object self = new FreshThing();

        @Override
        public void run() { throw new IllegalStateException(); }

        public static void await(SynchronousQueue<String> queue) throws InterruptedException {
            queue.put("inside");
            queue.take();
        }
    }

    /** Its failure is remembered for good, and must not remember who asked. */
    static class Broken {
        static int value = Integer.parseInt("broken");
    }

    public static class FreshAsker implements Runnable {
        @Override
        public void run() { askBroken(); }
    }

    public static void askBroken() {
        try {
            Broken.value++;
        } catch (LinkageError expected) {
            System.out.println(expected.getClass().getName());
        }
    }

    static final String THING = "WhatKeepsClasses$FreshThing";
    static final SynchronousQueue<String> queue = new SynchronousQueue<>();
    static Object held;

    static Object holderOf(String kind, Class<?> type) throws Exception {
        switch (kind) {
            case "instance": return type.getConstructor().newInstance();
            case "mirror": return type;
            case "loader": return type.getClassLoader();
            case "array": return Array.newInstance(type, 0, 0);
            case "field": return type.getField("counter");
            case "static handle": return MethodHandles.lookup().findStaticVarHandle(type, "counter", int.class);
            case "trace":
                try {
                    ((Runnable) type.getConstructor().newInstance()).run();
                } catch (IllegalStateException thrown) {
                    return thrown;
                }
            default: return null;
        }
    }

    static WeakReference<Object> prepare(String kind) throws Exception {
        Disposable loader = new Disposable();
        if (kind.equals("failure")) loader.<Runnable>create("WhatKeepsClasses$FreshAsker").run();
        held = holderOf(kind, Class.forName(THING, true, loader));
        return new WeakReference<>(loader);
    }

    static void use() {
        if (held instanceof Throwable thrown) System.out.println(thrown.getStackTrace()[0].getMethodName());
        if (held instanceof VarHandle handle) System.out.println((int) handle.getAndAdd(1) + (int) handle.get());
    }

    public static class FreshWaiter implements Runnable {
        @Override
        public void run() {
            try {
                FreshThing.await(queue());
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static SynchronousQueue<String> queue() { return queue; }

    static WeakReference<Object> prepareWaiter() throws Exception {
        Disposable loader = new Disposable();
        held = loader.create("WhatKeepsClasses$FreshWaiter");
        return new WeakReference<>(loader);
    }

    static Runnable takeHeld() {
        Runnable taken = (Runnable) held;
        held = null;
        return taken;
    }

    static WeakReference<Object> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
        byte[] bytes = Disposable.bytesOf(THING);
        return new WeakReference<>(MethodHandles.lookup().defineHiddenClass(bytes, true, options).lookupClass());
    }

    public static void main(String[] args) throws Exception {
        for (String kind : "nothing,instance,mirror,loader,array,field,static handle,trace,failure".split(",")) {
            WeakReference<Object> loader = prepare(kind);
            boolean diesWhileHeld = Disposable.dies(loader);
            use();
            held = null;
            System.out.println(kind + ": " + diesWhileHeld + ", then " + Disposable.dies(loader));
        }
        askBroken();

        WeakReference<Object> loader = prepareWaiter();
        Thread waiter = new Thread(() -> takeHeld().run());
        waiter.start();
        queue.take();
        System.out.println("frame: " + Disposable.dies(loader));
        queue.put("leave");
        waiter.join();
        System.out.println("then " + Disposable.dies(loader));

        System.out.println("hidden: " + Disposable.dies(hidden()));
        System.out.println("strong hidden: " + Disposable.dies(hidden(MethodHandles.Lookup.ClassOption.STRONG)));
    }
}
