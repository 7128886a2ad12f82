// Each of these flags changes the code of one method.
//
// RUN: %build
// DEFINE: %{show} = %optimize '-XX:PrintIR=*::hot*'
// RUN: %{show} Optimizations array | not grep "= new"
// RUN: %{show} -XX:EliminateAllocationArraySizeLimit=3 Optimizations array | grep "= new"
//
// RUN: %optimize -XX:EventLog=%t/log Optimizations allocate && grep '"kind":"heap_has_room"' %t/log
// RUN: %optimize -XX:EventLog=%t/log -XX:-DeferCollections Optimizations allocate && not grep heap_has_room %t/log
//
// With no predicate, the null check can leave the loop only through a copy of the first iteration.
// RUN: %{show} -XX:-UseLoopPredicate Optimizations loop | grep "= mul" | count 2
// RUN: %{show} -XX:-UseLoopPredicate -XX:-LoopPeeling Optimizations loop | grep "= mul" | count 1
//
// RUN: %optimize '-XX:PrintLLVM=*::hot*' Optimizations load | grep make.implicit
// RUN: %optimize '-XX:PrintLLVM=*::hot*' -XX:-ImplicitNullChecks Optimizations load | not grep make.implicit
//
// RUN: %{show} Optimizations load | grep " bet "
// RUN: %{show} -XX:PerMethodRecompilationCutoff=1 Optimizations load > %t/out && FileCheck %s < %t/out
// CHECK: graph Optimizations::hotLoad
// CHECK: bet non_null@
// CHECK: bet in_range@
// CHECK: graph Optimizations::hotLoad
// CHECK-NOT: bet
//
// RUN: %optimize -XX:+CountGuards -XX:EventLog=%t/log Optimizations load && grep '"event":"guard_site"' %t/log
// RUN: %optimize -XX:EventLog=%t/log Optimizations load && not grep '"event":"guard_site"' %t/log
public class Optimizations {
    static Object kept;

    static int hotArray(int x) {
        int[] four = {x, 2, 3, 4};
        return four[0] + four[3];
    }

    static void hotAllocate() {
        kept = new Object();
    }

    static int hotLoop(int[] cell, int n) {
        int hash = n;
        for (int i = 0; i < n; i++) {
            hash = hash * 31 + cell.length;
        }
        return hash;
    }

    static int hotLoad(int[] numbers, int index) {
        try {
            return numbers[index];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -1;
        }
    }

    public static void main(String[] args) {
        int[] numbers = new int[4];
        for (int i = 0; i < 4000; i++) {
            switch (args[0]) {
                case "array" -> hotArray(i);
                case "allocate" -> hotAllocate();
                case "loop" -> hotLoop(numbers, 100);
                default -> hotLoad(numbers, i == 2000 ? 4 : 0);
            }
        }
    }
}
