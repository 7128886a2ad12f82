// A running loop is entered at its head, traps, and is entered again without the lost bet.
//
// RUN: %build
// RUN: %observe LoopEntry | FileCheck %s
// RUN: %stats 'compilations.osr == 2'
// RUN: %stats 'compilations.total == 2'
// CHECK: graph LoopEntry::hotLoop(I)J osr [[HEAD:[0-9]+]]
// CHECK: :long = osr_slot 1
// CHECK: bet [[BET:pruned_branch@LoopEntry::hotLoop:13]]
// CHECK: deoptimize LoopEntry::hotLoop {{.*}}: unstable_if at LoopEntry::hotLoop @ 13
// CHECK-NEXT: graph LoopEntry::hotLoop(I)J osr [[HEAD]]
// CHECK-NOT: [[BET]]
// CHECK: {{^}}1000000{{$}}
//
// RUN: %observe -XX:-UseOnStackReplacement LoopEntry | FileCheck %s --check-prefix=OFF
// RUN: %stats 'compilations.total == 0'
// OFF: {{^}}1000000{{$}}
public class LoopEntry {
    static long hotLoop(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += i < 100_000 ? 1 : 3;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(hotLoop(400_000));
    }
}
