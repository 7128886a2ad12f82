// Each use of invokedynamic is compiled with its chain of method handles inlined, down to the code that does the work.
// Pattern switches are a preview in Java 17.
//
// RUN: rm -rf %t && %javac -XDstringConcat=indyWithConstants --enable-preview --release %jdk-version -d %t %s
// RUN: %hunch run --enable-preview -Xbatch -XX:+VerifyIR '-XX:CompileCommand=compileonly,CallSites::hot*' \
// RUN:   -XX:+PrintCompilation -XX:+PrintInlining -XX:StatsFile=%t/stats.json -cp %t CallSites | FileCheck %s
// RUN: %check-stats %t/stats.json 'compilations.by_tier.4 >= 5' 'compilations.bailouts == 0'

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public class CallSites {
    record Point(int x, String name) {}

    // CHECK-LABEL: CallSites::hotLambda (
    // CHECK: ::linkToTargetMethod{{.*}} bytes) inline
    // CHECK: CallSites::lambda$hotLambda{{.*}} bytes) inline
    // CHECK: lambda 50005000
    static int hotLambda(int i) {
        IntUnaryOperator add = value -> value + i;
        return add.applyAsInt(1);
    }

    // CHECK-LABEL: CallSites::hotStream (
    // CHECK: ::linkToTargetMethod{{.*}} bytes) inline
    // CHECK: CallSites::lambda$hotStream{{.*}} bytes) inline
    // CHECK: java.lang.Integer::sum{{.*}} bytes) inline
    // CHECK: stream 299970000
    static int hotStream(int i) {
        return IntStream.range(0, 4).map(value -> value * i).sum();
    }

    // CHECK-LABEL: CallSites::hotConcat (
    // CHECK: ::linkToTargetMethod{{.*}} bytes) inline
    // CHECK: StringConcatHelper::prepend{{.*}} bytes) inline
    // CHECK: concat 58890
    static int hotConcat(int i) {
        return ("<" + i + ">").length();
    }

    // CHECK-LABEL: CallSites::hotRecord (
    // CHECK: ::linkToTargetMethod{{.*}} bytes) inline
    // CHECK: ObjectMethods::eq{{.*}} bytes) inline
    // CHECK: ObjectMethods::hashCombiner{{.*}} bytes) inline
    // CHECK: record 775485000
    static int hotRecord(int i) {
        Point point = new Point(i, "a");
        return point.equals(new Point(i | 1, "a")) ? point.hashCode() : 0;
    }

    // CHECK-LABEL: CallSites::hotSwitch (
    // CHECK: ::linkToTargetMethod{{.*}} bytes) inline
    // CHECK: ::{{doTypeSwitch|isInstance|typeSwitch}}{{.*}} inline
    // CHECK-NOT: profileBoolean{{.*}}(small)
    // CHECK: switch 25020000
    static int hotSwitch(int i) {
        Object value = i % 2 == 0 ? "even" : new Point(i, "odd");
        return switch (value) {
            case String text -> text.length();
            case Point point -> point.x();
            default -> -1;
        };
    }

    static void repeat(String name, IntUnaryOperator method) {
        long sum = 0;
        for (int i = 0; i < 10_000; i++) sum += method.applyAsInt(i);
        System.out.println(name + " " + sum);
    }

    public static void main(String[] args) {
        repeat("lambda", CallSites::hotLambda);
        repeat("stream", CallSites::hotStream);
        repeat("concat", CallSites::hotConcat);
        repeat("record", CallSites::hotRecord);
        repeat("switch", CallSites::hotSwitch);
    }
}
