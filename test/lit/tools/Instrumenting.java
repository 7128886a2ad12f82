// java.lang.instrument does what it does on HotSpot, in each tier.
//
// RUN: %build-with-agent
// RUN: %java -Xint %agent=a,b -cp %t Instrumenting > %t/expected
// RUN: %hunch run -Xint %agent=a,b -cp %t Instrumenting | diff %t/expected -
// RUN: %hunch run -Xbatch %agent=a,b -cp %t Instrumenting | diff %t/expected -
// RUN: %hunch run -Xbatch -XX:TieredStopAtLevel=1 %agent=a,b -cp %t Instrumenting | diff %t/expected -
// RUN: %hunch run -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=500 -XX:FailGuardsEvery=999 -XX:CollectEvery=5000 \
// RUN:   -XX:+VerifyHeap -XX:+StressUnloading '-XX:CompileCommand=compileonly,Instrumenting*::*' %agent=a,b -cp %t \
// RUN:   Instrumenting | diff %t/expected -
// RUN: FileCheck %s < %t/expected
//
// CHECK: at load: hooked
// CHECK: running: old-body, then new-body
import java.lang.annotation.*;
import java.lang.instrument.*;
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.net.*;
import java.security.ProtectionDomain;
import java.util.*;
import java.util.function.Supplier;

public class Instrumenting {
    @Retention(RetentionPolicy.RUNTIME) @interface Label { String value(); }

    static class Loaded { static String text() { return "source"; } }

    @Label("old-label")
    static class Changing {
        static int initializations;
        static { initializations++; }
        final String made;

        Changing() { made = "old-body"; }
        @Label("old-label") String text() { return "old-body"; }
        static Supplier<String> lambda() { return () -> "old-body"; }
        static synchronized String around(Runnable middle) {
            middle.run();
            return "old-body";
        }
        static void fail() { throw new IllegalStateException("old-body"); }
    }
    static class Inheriting extends Changing {}

    public static class Shaped {
        int field1;
        public static String method() { return "shaped"; }
    }

    interface Failing { void run() throws Exception; }

    static final Instrumentation TOOL = Agent.instrumentation;

    static ClassFileTransformer replacing(String className, String from, String to) {
        return new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
                return className.equals(name) ? Agent.replace(bytes, from, to) : null;
            }
        };
    }

    static void attempt(Failing action) {
        try {
            action.run();
            System.out.println("done");
        } catch (Exception | LinkageError e) {
            System.out.println(e.getClass().getName() + (e instanceof UnsupportedOperationException ? ": " + e.getMessage().replace("delete", "add") : ""));
        }
    }

    static String hot(Supplier<String> source) {
        String last = null;
        for (int i = 0; i < 30_000; i++) last = source.get();
        return last;
    }

    static void transforming() throws Exception {
        ClassFileTransformer once = replacing("Instrumenting$Loaded", "source", "hooked");
        ClassFileTransformer always = replacing("Instrumenting$Loaded", "hooked", "second");
        TOOL.addTransformer(once);
        System.out.println("at load: " + hot(() -> Loaded.text()));
        TOOL.removeTransformer(once);
        TOOL.addTransformer(always, true);
        TOOL.retransformClasses(Loaded.class);
        System.out.println(hot(() -> Loaded.text()));
        TOOL.removeTransformer(always);
        TOOL.retransformClasses(Loaded.class);
        System.out.println(hot(() -> Loaded.text()));

        ClassFileTransformer library = replacing("java/util/Optional", "Optional.empty", "Optional.EMPTY");
        System.out.println(hot(() -> Optional.empty().toString()));
        TOOL.addTransformer(library, true);
        TOOL.retransformClasses(Optional.class, Object.class, String.class, Thread.class);
        System.out.println(hot(() -> Optional.empty().toString()));
    }

    static void redefining() throws Throwable {
        Changing object = new Inheriting();
        Supplier<String> lambda = Changing.lambda();
        Method method = Changing.class.getDeclaredMethod("text");
        MethodHandle handle = MethodHandles.lookup().unreflect(method);
        Supplier<String> all = () -> {
            try {
                return object.text() + lambda.get() + new Changing().made + method.invoke(object) + (String) handle.invokeExact(object);
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        };
        System.out.println(hot(all) + " " + Changing.class.getAnnotation(Label.class).value());
        hot(() -> Changing.around(() -> {}));
        String running = Changing.around(() -> attempt(() -> Agent.redefine(Changing.class, "old-", "new-")));
        System.out.println("running: " + running + ", then " + Changing.around(() -> {}));
        System.out.println(hot(all) + " " + object.made + " " + Changing.initializations);
        System.out.println(Changing.class.getAnnotation(Label.class).value() + " "
                           + Changing.class.getDeclaredMethod("text").getAnnotation(Label.class).value());
        try {
            Changing.fail();
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + " " + e.getStackTrace()[0]);
        }
    }

    static void refusals() throws Exception {
        attempt(() -> Agent.redefine(Shaped.class, "field1", "field2"));
        attempt(() -> Agent.redefine(Shaped.class, "method", "mother")); // Either is a fair complaint: an addition, or a deletion.
        attempt(() -> Agent.redefine(Shaped.class, "java/lang/Object", "java/lang/Thread"));
        attempt(() -> Agent.redefine(Shaped.class, "Shaped", "Shapes"));
        attempt(() -> Agent.redefine(Shaped.class, "\u00ca\u00fe", "ab"));
        attempt(() -> Agent.redefine(Shaped.class, "\u00b0", "\u00ac")); // areturn becomes ireturn.
        attempt(() -> TOOL.retransformClasses(int[].class));
        // Nothing changes if one of several is refused.
        attempt(() -> TOOL.redefineClasses(new ClassDefinition(Shaped.class, Agent.replace(Agent.bytesOf(Shaped.class), "shaped", "broken")),
                                           new ClassDefinition(Loaded.class, new byte[] {1, 2, 3})));
        System.out.println(Shaped.method());
    }

    static void unloading() throws Exception {
        URL[] path = {Instrumenting.class.getProtectionDomain().getCodeSource().getLocation()};
        for (int i = 0; i < 3; i++) {
            Class<?> type = new URLClassLoader(path, null).loadClass("Instrumenting$Shaped");
            Agent.redefine(type, "shaped", "round" + i);
            System.out.println(type.getMethod("method").invoke(null) + " " + Arrays.asList(TOOL.getInitiatedClasses(type.getClassLoader())).contains(type));
            System.gc();
        }
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(Agent.options + " " + TOOL.isModifiableClass(int.class) + " " + TOOL.isModifiableClass(String.class) + " "
                           + Arrays.asList(TOOL.getAllLoadedClasses()).contains(Instrumenting.class) + " "
                           + (TOOL.getObjectSize(new long[101]) - TOOL.getObjectSize(new long[1])));
        transforming();
        redefining();
        refusals();
        unloading();
    }
}
