// The flags that papers turn. Each changes the code of one method, and none changes a result.
//
// RUN: %build
// DEFINE: %{show} = %optimize '-XX:PrintIR=*::hot*'
// DEFINE: %{inlined} = %optimize -XX:+PrintInlining
// DEFINE: %{machine} = %optimize '-XX:CompileCommand=print,*::hot*'
//
// Six classes in turn are too many for four rows, and fit in eight. With no row, not even one class is seen.
// RUN: %{inlined} Knobs six | not grep '::get.* inline'
// RUN: %{inlined} -XX:TypeProfileWidth=8 Knobs six | grep '::get.* inline' | count 6
// RUN: %{inlined} Knobs two | grep '::get.* inline' | count 2
// RUN: %{inlined} -XX:TypeProfileWidth=1 Knobs two | not grep '::get.* inline'
// RUN: %{inlined} Knobs one | grep '::get.* inline' | count 1
// RUN: %{inlined} -XX:TypeProfileWidth=0 Knobs one | not grep '::get.* inline'
// Baseline code fills the same rows.
// RUN: %run -Xbatch -XX:+PrintInlining -XX:TypeProfileWidth=8 Knobs late | grep '::get.* inline (trivial)' | count 6
//
// RUN: %{inlined} -XX:-UseBimorphicInlining Knobs two | not grep '::get.* inline'
// RUN: %{inlined} -XX:-UseBimorphicInlining Knobs one | grep '::get.* inline' | count 1
//
// RUN: %{inlined} Knobs nested | grep 'hotInner.* inline (small)'
// RUN: %{inlined} -XX:InlineSmallCode=1 Knobs nested | grep 'hotInner.*already compiled into a large method'
//
// RUN: %{show} Knobs box | not grep '= new'
// RUN: %{show} -XX:-EliminateAllocations Knobs box | grep '= new'
//
// RUN: %optimize -XX:EventLog=%t/log Knobs sum && grep 'in_range holds for the whole loop' %t/log
// RUN: %optimize -XX:EventLog=%t/log -XX:-RangeCheckElimination Knobs sum && not grep 'in_range holds' %t/log
// RUN: grep 'non_null holds for the whole loop' %t/log
//
// RUN: %optimize '-XX:PrintLLVM=*::hot*' Knobs fixed | grep ' = mul' | count 4
// RUN: %optimize '-XX:PrintLLVM=*::hot*' -XX:LoopUnrollLimit=0 Knobs fixed | grep ' = mul' | count 1
//
// RUN: %{machine} -XX:UseAVX=0 Knobs sum > %t/sse && grep paddd %t/sse && not grep 'vpaddd\|ymm' %t/sse
// RUN: %{machine} -XX:UseAVX=2 Knobs sum > %t/avx && grep paddd %t/avx && not grep zmm %t/avx
//
// The guard fails ten times. It is thrown away at the first, at the fourth, or is never made.
// RUN: %optimize Knobs branch && %stats 'deoptimizations.total == 1'
// RUN: %optimize -XX:PerBytecodeTrapLimit=4 Knobs branch && %stats 'deoptimizations.total == 4'
// RUN: %optimize -XX:PerMethodTrapLimit=0 Knobs branch && %stats 'deoptimizations.total == 0' 'compilations.total == 1'
// Once one branch of the method has trapped, it prunes no other.
// RUN: %optimize Knobs branches && %stats 'deoptimizations.total == 2'
// RUN: %optimize -XX:PerMethodTrapLimit=1 Knobs branches && %stats 'deoptimizations.total == 1'
//
// RUN: %python -c "print('class Huge { static int hot(int x) {' + 'x = x * 31 + (x >>> 7); ' * 800 + 'return x; }' + \
// RUN:   'public static void main(String[] a) { for (int i = 0; i < 2000; i++) hot(i); } }')" > %t/Huge.java
// RUN: %javac -d %t %t/Huge.java
// RUN: %optimize Huge && %stats 'compilations.bailouts == 1'
// RUN: %optimize -XX:-DontCompileHugeMethods Huge && %stats 'compilations.bailouts == 0' 'compilations.by_tier.4 == 1'
// RUN: %optimize -XX:+UseDrafts -XX:PolishThreshold=10 Huge
// RUN: %stats 'compilations.bailouts == 0' 'compilations.drafts == 1' 'compilations.by_tier.4 == 1'
// RUN: %optimize -XX:+UseDrafts -XX:PolishThreshold=10 -XX:-DontCompileHugeMethods Huge && %stats 'compilations.by_tier.4 == 3'
// RUN: %optimize -XX:+UseDrafts -XX:UseAVX=1 Huge && %stats 'compilations.bailouts == 1'
//
// RUN: %optimize -XX:+PrintAssembly Knobs box | grep ret
// RUN: %optimize -XX:+PrintAssembly -XX:-PrintAssembly Knobs box | not grep ret
// RUN: %optimize -XX:CompileCommand=print,Knobs::hotInner Knobs nested > %t/out
// RUN: grep hotInner %t/out && not grep 'hotOuter .tier' %t/out
//
// RUN: %hunch run -Xbatch -XX:+PrintCompilation -XX:CompileOnly=Knobs.hotInner,::hotOuter -cp %t Knobs nested > %t/out
// RUN: grep hotInner %t/out && grep hotOuter %t/out && not grep 'main\|java' %t/out
//
// Nine tenths of the heap are used with no collection. When it is full, the VM exits as HotSpot does.
// RUN: %optimize -XX:+UseEpsilonGC -Xmx100m Knobs garbage 85 && %stats 'heap.collections == 0'
// RUN: %expect-exit 3 %optimize -XX:+UseEpsilonGC -Xmx100m Knobs garbage 110
// RUN: %expect-exit 1 %optimize -XX:+UseEpsilonGC -XX:-ExitOnOutOfMemoryError -Xmx100m Knobs garbage 110 2>&1 | grep OutOfMemory
//
// RUN: %java -cp %t Knobs all > %t/expected
// RUN: %optimize -XX:TypeProfileWidth=7 -XX:PerBytecodeTrapLimit=3 -XX:UseAVX=0 -XX:LoopUnrollLimit=0 Knobs all | diff %t/expected -
// RUN: %run -Xbatch -XX:TypeProfileWidth=0 -XX:-RangeCheckElimination -XX:+UseEpsilonGC Knobs all | diff %t/expected -
// RUN: %optimize -XX:-UseBimorphicInlining -XX:PerMethodTrapLimit=0 -XX:UseAVX=1 Knobs all | diff %t/expected -
public class Knobs {
    interface Source { int get(); }
    static class A implements Source { public int get() { return 1; } }
    static class B implements Source { public int get() { return 2; } }
    static class C implements Source { public int get() { return 3; } }
    static class D implements Source { public int get() { return 4; } }
    static class E implements Source { public int get() { return 5; } }
    static class F implements Source { public int get() { return 6; } }
    record Box(int value) {}

    static final Source[] SOURCES = {new A(), new B(), new C(), new D(), new E(), new F()};
    static final int[] NUMBERS = java.util.stream.IntStream.range(0, 100).toArray();
    static Object kept;

    static int hotCall(Source source) { return source.get(); }
    static int hotInner(int x) { return x * x + (x >> 3); }
    static int hotOuter(int x) { return hotInner(x) + 1; }
    static int hotBox(int x) { return new Box(x).value(); }
    static int hotBranch(int x) { return x < 0 ? 7 : x; }
    static int hotBranches(int x) { return x == 4000 ? 7 : x == 9000 ? 8 : x; }
    static void hotGarbage() { kept = new long[126]; }

    static int hotSum(int[] numbers, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) sum += numbers[i];
        return sum;
    }

    static int hotFixed(int x, int y) {
        for (int i = 0; i < 4; i++) x = x * y ^ i;
        return x;
    }

    static int step(String name, int i) {
        return switch (name) {
            case "one" -> hotCall(SOURCES[0]);
            case "two" -> hotCall(SOURCES[i % 2]);
            case "six" -> hotCall(SOURCES[i % 6]);
            case "late" -> hotCall(SOURCES[i < 1000 ? 0 : i % 6]);
            case "nested" -> i < 2000 ? hotInner(i) : hotOuter(i);
            case "box" -> hotBox(i);
            case "sum" -> hotSum(NUMBERS, i % 100);
            case "fixed" -> hotFixed(i, i + 3);
            case "branch" -> hotBranch(i > 11_989 ? -1 : i);
            default -> hotBranches(i);
        };
    }

    public static void main(String[] args) {
        if (args[0].equals("garbage")) {
            System.gc();
            for (int i = Integer.parseInt(args[1]) * 1024; i > 0; i--) hotGarbage();
            return;
        }
        for (String name : args[0].equals("all") ? "one two six nested box sum fixed branch branches".split(" ") : args) {
            long total = 0;
            for (int i = 0; i < 12_000; i++) total += step(name, i);
            System.out.println(total);
        }
    }
}
