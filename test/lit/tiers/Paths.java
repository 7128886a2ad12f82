// Where each kind of method goes, and how PrintCompilation shows it. The paths that need a long queue are in
// test/unit/tiering/PolicyTest.cpp.
//
// RUN: %build
// RUN: %watch Paths | FileCheck %s
// CHECK:      {{^ +[0-9]+}} 1 3 Paths::hotCall (4 bytes){{$}}
// CHECK-NEXT: {{^ +[0-9]+}} 2 4 Paths::hotCall (4 bytes){{$}}
// CHECK-NEXT: {{^ +[0-9]+}} 1 3 Paths::hotCall (4 bytes) made not entrant
// CHECK-NEXT: 3 1 Paths::hotGetter (5 bytes){{$}}
// CHECK-NEXT: 4 s! 3 Paths::hotLocked
// CHECK-NEXT: 5 % 3 Paths::hotLoop @ 4 (
// CHECK-NEXT: 6 % 4 Paths::hotLoop @ 4 (
// CHECK:      total 1783694146
//
// RUN: %watch -XX:TieredStopAtLevel=2 Paths | FileCheck %s --check-prefix=TOTAL
// RUN: %stats 'compilations.by_tier.1 == 1' 'compilations.by_tier.2 == 3' 'compilations.total == 4'
// TOTAL: total 1783694146
//
// Without tiers, each compiler has its classic thresholds.
// RUN: %watch -client Paths | FileCheck %s --check-prefix=TOTAL
// RUN: %stats 'compilations.by_tier.1 == compilations.total'
// RUN: FileCheck %s --check-prefix=CLASSIC -DTIER=1 -DCALLS=1500 -DEDGES=13995 < %t/log
// RUN: %watch -client -server -XX:-TieredCompilation Paths | FileCheck %s --check-prefix=TOTAL
// RUN: %stats 'compilations.by_tier.4 == compilations.total'
// RUN: FileCheck %s --check-prefix=CLASSIC -DTIER=4 -DCALLS=10000 -DEDGES=10700 < %t/log
// CLASSIC: "event":"hot"{{.*}}::hotCall"{{.*}}"tier":[[TIER]],"invocations":[[CALLS]],"back_edges":0
// CLASSIC: "event":"hot"{{.*}}::hotLoop"{{.*}}"tier":[[TIER]],"invocations":1,"back_edges":[[EDGES]],
public class Paths {
    int field = 3;

    static int hotCall(int x) { return x + 1; }

    int hotGetter() { return field; }

    synchronized int hotLocked(int x) {
        try {
            return 100 / x;
        } catch (ArithmeticException e) {
            return 0;
        }
    }

    static int hotLoop() {
        int sum = 0;
        for (int i = 0; i < 1_000_000; i++) sum += i;
        return sum;
    }

    public static void main(String[] args) {
        Paths paths = new Paths();
        int total = 0;
        for (int i = 0; i < 100_000; i++) total = hotCall(total);
        for (int i = 0; i < 100_000; i++) total += paths.hotGetter();
        for (int i = 0; i < 1000; i++) total += paths.hotLocked(i);
        System.out.println("total " + (total + hotLoop()));
    }
}
