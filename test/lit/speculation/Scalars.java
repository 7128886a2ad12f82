// Objects that do not escape are not allocated or locked. A trap rebuilds them, with their identity and their locks.
//
// RUN: %build
// RUN: %observe Scalars | FileCheck %s
// RUN: %stats 'deoptimizations.total == 4'
// RUN: %stats 'deoptimizations.objects_rebuilt == 6'
// RUN: %stats 'deoptimizations.locks_retaken == 2'
//
// RUN: %observe -XX:-DoEscapeAnalysis Scalars | FileCheck %s --check-prefix=NO-ESCAPE --implicit-check-not=virtual
// RUN: %stats 'deoptimizations.total == 4'
// RUN: %stats 'deoptimizations.objects_rebuilt == 0'
// NO-ESCAPE: = new_young Scalars$Node
// NO-ESCAPE: settled: 5 true
//
// RUN: %observe -XX:-EliminateLocks Scalars | FileCheck %s --check-prefix=LOCKS
// RUN: %stats 'deoptimizations.objects_rebuilt == 5'
// RUN: %stats 'deoptimizations.locks_retaken == 0'
// LOCKS-LABEL: graph Scalars::hotLocks(
// LOCKS-COUNT-2: {{^}} lock %
// LOCKS: warm: 5
// LOCKS: settled: 5 true
public class Scalars {
    static class Node {
        int value;
        Object next;

        Node(int value) {
            this.value = value;
        }
    }

    static Object escaped;

    // CHECK-LABEL: graph Scalars::hotObject(
    // CHECK-NOT: {{= new| lock }}
    // CHECK: virtual Scalars$Node
    // CHECK-NOT: {{= new| lock }}
    // CHECK: warm: 5
    // CHECK-NEXT: deoptimize {{.*}} objects=1 locks=0
    // CHECK-NEXT: changed: -5
    // CHECK: = new_young Scalars$Node
    // CHECK: settled: 5 -5
    static int hotObject(int x) {
        Node node = new Node(x);
        if (x < 0) escaped = node;
        return node.value;
    }

    // CHECK-LABEL: graph Scalars::hotArray(
    // CHECK-NOT: {{= new| lock }}
    // CHECK: virtual [J
    // CHECK-NOT: {{= new| lock }}
    // CHECK: warm: 15
    // CHECK-NEXT: deoptimize {{.*}} objects=1 locks=0
    // CHECK-NEXT: changed: -15
    // CHECK: = new_young [J
    // CHECK: settled: 15 -15
    static long hotArray(int x) {
        long[] pair = {x, 2L * x};
        if (x < 0) escaped = pair;
        return pair[0] + pair[1];
    }

    // CHECK-LABEL: graph Scalars::hotCycle(
    // CHECK-NOT: {{= new| lock }}
    // CHECK-COUNT-3: = contents locks=0
    // CHECK-NOT: {{= new| lock }}
    // CHECK: warm: null
    // CHECK-NEXT: deoptimize {{.*}} objects=3 locks=0
    // CHECK-NEXT: changed: true
    // CHECK-COUNT-3: = new
    // CHECK: settled: null true
    static Node hotCycle(int x) {
        Node first = new Node(x);
        Node second = new Node(x + 1);
        first.next = new Object[] {second, second};
        second.next = first;
        return x < 0 ? first : null;
    }

    static boolean isIntact(Node first) {
        Object[] both = (Object[]) first.next;
        Node second = (Node) both[0];
        return both[1] == second && second.next == first && first.value == -5 && second.value == -4;
    }

    // CHECK-LABEL: graph Scalars::hotLocks(
    // CHECK-NOT: {{= new| lock }}
    // CHECK: contents locks=2
    // CHECK-NOT: {{= new| lock }}
    // CHECK: warm: 5
    // CHECK-NEXT: deoptimize {{.*}} objects=1 locks=2
    // CHECK-NEXT: changed: true
    // CHECK-COUNT-2: call_leaf TryEnterMonitor %
    // CHECK: settled: 5 true
    static Object hotLocks(int x, Object usual) {
        Node node = new Node(x);
        synchronized (node) {
            synchronized (node) {
                if (x >= 0) return usual;
                escaped = node;
            }
            return Thread.holdsLock(node);
        }
    }

    public static void main(String[] args) {
        Phases.change(() -> hotObject(5), () -> hotObject(-5));
        Phases.change(() -> hotArray(5), () -> hotArray(-5));
        Phases.change(() -> hotCycle(5), () -> isIntact(hotCycle(-5)));
        Phases.change(() -> hotLocks(5, 5), () -> (Boolean) hotLocks(-5, 5) && !Thread.holdsLock(escaped));
    }
}
