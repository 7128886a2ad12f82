// A call site that changes now and then is folded again each time. One that never rests is left alone.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=1000 -XX:StatsFile=%t/stats.json \
// DEFINE:   -XX:CompileCommand=compileonly,Relinking::call -cp %t Relinking
// RUN: %{run} 30 5000 | grep -x 2175000 && %check-stats %t/stats.json 'deoptimizations.invalidations == 29'
// RUN: %{run} 50000 1 | grep -x 1249975000 && %check-stats %t/stats.json 'deoptimizations.invalidations == 1'
import java.lang.invoke.*;

public class Relinking {
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle INVOKER = SITE.dynamicInvoker();

    static int call() throws Throwable { return (int) INVOKER.invokeExact(); }

    public static void main(String[] args) throws Throwable {
        int changes = Integer.parseInt(args[0]), calls = Integer.parseInt(args[1]);
        long sum = 0;
        for (int value = 0; value < changes; value++) {
            SITE.setTarget(MethodHandles.constant(int.class, value));
            for (int i = 0; i < calls; i++) sum += call();
            if (calls > 1) Thread.sleep(5);
        }
        System.out.println(sum);
    }
}
