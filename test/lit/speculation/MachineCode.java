// What LLVM's back end is steered to make of a guard, a division and a loop.
//
// RUN: %build
// RUN: %observe '-XX:PrintIR=None::none' '-XX:PrintAssembly=*::hot*' MachineCode | FileCheck %s
// RUN: %observe '-XX:PrintIR=None::none' '-XX:PrintAssembly=*::hotQuotients' -XX:LoopUnrollLimit=0 MachineCode \
// RUN:   | FileCheck %s --check-prefix=DIVISION
public class MachineCode {
    int value = 5;

    // The program's own test for null becomes the access that follows it, and a fault takes the other way.
    // CHECK-LABEL: code MachineCode::hotOrDefault(LMachineCode;)I at tier 4
    // CHECK-NOT: test
    // CHECK: ; on null, goes to
    // CHECK: warm: 5
    // CHECK: changed: -1
    // CHECK: settled: 5 -1
    static int hotOrDefault(MachineCode object) {
        return object == null ? -1 : object.value;
    }

    // Each of the two divisions is made once, though its divisor is the loop's counter.
    // DIVISION-COUNT-2: {{ }}div r{{[a-z]+$|[0-9]+$}}
    // DIVISION-NOT: div r{{[a-z]+$|[0-9]+$}}
    // DIVISION: warm: 3074457345618258607
    static long hotQuotients(long[] values) {
        long sum = 0;
        for (int i = 0; i < 100; i += 2) sum += quotient(values[i], i + 3) + quotient(values[i + 1], i + 4);
        return sum;
    }

    static long quotient(long unsigned, long divisor) {
        long even = (unsigned >>> 1) / divisor << 1, rest = unsigned - even * divisor;
        return even + ((rest | ~(rest - divisor)) >>> 63);
    }

    // A loop is unrolled though its guards lead out of it.
    // CHECK-LABEL: code MachineCode::hotSum([LMachineCode;)I at tier 4
    // CHECK-COUNT-3: ; on null, goes to
    // CHECK: warm: 95
    // CHECK: changed: NullPointerException
    static int hotSum(MachineCode[] objects) {
        int sum = 0;
        for (MachineCode object : objects) sum += object.value;
        return sum;
    }

    public static void main(String[] args) {
        MachineCode object = new MachineCode();
        Phases.change(() -> hotOrDefault(object), () -> hotOrDefault(null));
        long[] values = java.util.Arrays.copyOf(new long[] {Long.MAX_VALUE, 21}, 100);
        Phases.warm(() -> hotQuotients(values));
        MachineCode[] objects = new MachineCode[19];
        java.util.Arrays.fill(objects, object);
        MachineCode[] holed = objects.clone();
        holed[13] = null;
        Phases.change(() -> hotSum(objects), () -> hotSum(holed));
    }
}
