// Eight methods are each called 1,500 times while the compilers are held up, so their queues grow.
//
// RUN: %build
// DEFINE: %{hold} = rm -f %t/go && %run -XX:Plugin=%build-dir/test/plugins/libheld_compilers.so -XX:HoldUntil=%t/go \
// DEFINE:   -XX:EventLog=%t/log -XX:CICompilerCount=2 -Dfolder=%t
// DEFINE: %{tier3} = %{hold} -XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=1000
// DEFINE: %{tier4} = %{hold} -XX:Tier3InvocationThreshold=1000000 -XX:Tier4InvocationThreshold=1000
// DEFINE: %{queued} = grep -c '"event":"hot"' %t/log | grep -x
//
// With a feedback of 1, one waiting method doubles the threshold.
// RUN: %{tier3} -XX:Tier3LoadFeedback=1000000 Queues 0 && %{queued} 8
// RUN: %{tier3} -XX:Tier3LoadFeedback=1 Queues 0 && %{queued} '[12]'
// RUN: %{tier4} -XX:Tier4LoadFeedback=1000000 Queues 0 && %{queued} 8
// RUN: %{tier4} -XX:Tier4LoadFeedback=1 Queues 0 && %{queued} '[12]'
//
// Further threads take methods out of the queue, so the same feedback admits them all.
// RUN: %{tier4} -XX:Tier4LoadFeedback=1 -XX:CICompilerCount=48 Queues 0 && %{queued} 8
//
// The methods are never called again, so they are dropped unless the timeout is long.
// RUN: %{tier4} -XX:Tier4LoadFeedback=1000000 -XX:TieredCompileTaskTimeout=1000000 Queues 8
// RUN: %stats 'compilations.by_tier.4 == 8'
// RUN: %{tier4} -XX:Tier4LoadFeedback=1000000 -XX:TieredCompileTaskTimeout=1 Queues 0
// RUN: %stats 'compilations.by_tier.4 <= 2'
//
// With no background compilation, each is compiled before the program goes on.
// RUN: %run -XX:-BackgroundCompilation -XX:-TieredCompilation -XX:CompileThreshold=1000 -XX:+PrintCompilation \
// RUN:   -XX:EventLog=%t/log -Dfolder=%t Queues 0 | FileCheck %s
// CHECK-COUNT-8: Queues::hot
// CHECK-NEXT: all called
import java.nio.file.Files;
import java.nio.file.Path;

public class Queues {
    static int sum;

    static void hot0(int x) { if (x > 0) sum += x * x; }
    static void hot1(int x) { if (x > 1) sum += x * x; }
    static void hot2(int x) { if (x > 2) sum += x * x; }
    static void hot3(int x) { if (x > 3) sum += x * x; }
    static void hot4(int x) { if (x > 4) sum += x * x; }
    static void hot5(int x) { if (x > 5) sum += x * x; }
    static void hot6(int x) { if (x > 6) sum += x * x; }
    static void hot7(int x) { if (x > 7) sum += x * x; }

    /** The argument is the number of compilations to wait for. */
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1500; i++) {
            hot0(i); hot1(i); hot2(i); hot3(i); hot4(i); hot5(i); hot6(i); hot7(i);
        }
        System.out.println("all called");
        Path folder = Path.of(System.getProperty("folder"));
        Files.writeString(folder.resolve("go"), "");
        do {
            Thread.sleep(400);
        } while (Files.readString(folder.resolve("log")).split("\"event\":\"compile\"").length <= Integer.parseInt(args[0]));
    }
}
