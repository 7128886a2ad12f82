// An override that loads while its caller is being compiled must not be missed. Each round has fresh classes, and waits
// a different time between queueing the compilation and loading the override.
//
// RUN: %build
// RUN: %hunch run -XX:CompileThreshold=1000 '-XX:CompileCommand=compileonly,*::hot*' -XX:StatsFile=%t/stats.json \
// RUN:   -cp %t LoadWhileCompiling %t | FileCheck %s
// RUN: %stats 'compilations.total >= 1' 'compilations.bailouts == 0'
// CHECK: stale calls: 0
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

public class LoadWhileCompiling {
    static class Base {
        int value() {
            return 1;
        }
    }

    static class Derived extends Base {
        @Override
        int value() {
            return 0;
        }

        static Base create() {
            return new Derived();
        }
    }

    public static class Round implements LongUnaryOperator {
        static int hotValue(Base base) {
            return base.value();
        }

        @Override
        public long applyAsLong(long delayNanos) {
            Base base = new Base();
            for (int i = 0; i < 1001; i++) {
                hotValue(base);
            }
            LockSupport.parkNanos(delayNanos);
            Base derived = Derived.create();
            long stale = 0;
            for (int i = 0; i < 20; i++) {
                LockSupport.parkNanos(1_000_000);
                stale += hotValue(derived);
            }
            return stale;
        }
    }

    public static void main(String[] args) throws Exception {
        URL[] path = {Path.of(args[0]).toUri().toURL()};
        long stale = 0;
        for (int i = 0; i <= 40; i++) {
            // The last wait is long enough for the code to be installed on a busy machine.
            long delayNanos = i < 40 ? i * i * 20_000L : 1_500_000_000L;
            Class<?> round = new URLClassLoader(path, null).loadClass("LoadWhileCompiling$Round");
            stale += ((LongUnaryOperator) round.getConstructor().newInstance()).applyAsLong(delayNanos);
        }
        System.out.println("stale calls: " + stale);
    }
}
