// With a saved profile, a method is compiled as soon as the code after its first long loop has been linked.
//
// RUN: %build
// RUN: %hunch run -Xbatch -XX:SaveProfile=%t/saved.json -cp %t LateLinks 3000
// RUN: %hunch run -Xbatch -XX:LoadProfile=%t/saved.json -XX:StatsFile=%t/stats.json -XX:EventLog=%t/events.jsonl \
// RUN:   '-XX:CompileCommand=compileonly,LateLinks::hot' -cp %t LateLinks 3
// RUN: grep '"tier":4' %t/events.jsonl | FileCheck %s --implicit-check-not='"hot"'
// RUN: %stats 'deoptimizations.total == 0'

// CHECK-COUNT-2: "event":"hot"
// CHECK: "event":"compile",{{.*}}"method":"LateLinks::hot"
public class LateLinks {
    static long hot(int size) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += i ^ size;
        long[][] grid = new long[size][size];
        return total + grid.length;
    }

    public static void main(String[] args) {
        for (int i = Integer.parseInt(args[0]); i > 0; i--) hot(2);
    }
}
