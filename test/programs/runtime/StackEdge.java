// At every distance from the end of the stack, the VM's own work either succeeds or throws StackOverflowError.
// OPTIONS: -Xss256k
public class StackEdge {
    static final int KINDS = 6;
    static final Object lock = new Object();
    static final boolean[] caught = new boolean[KINDS];
    static int zero;

    static void provoke(int kind) {
        try {
            switch (kind) {
                case 0: zero = 1 / zero; break;
                case 1: Object text = "text"; zero = (Integer) text; break;
                case 2: zero = new int[zero - 1].length; break;
                case 3: synchronized (lock) { System.arraycopy(caught, -1, caught, 0, 1); } break;
                case 4: lock.notify(); break;
                default: Class.forName("java.util.NoSuchClass", false, null);
            }
        } catch (RuntimeException | ClassNotFoundException e) {
            caught[kind] = true;
        }
    }

    // Overflows, then tries again in each frame on the way back until there is room.
    static void descend(int kind) {
        try {
            descend(kind);
        } catch (StackOverflowError e) {
            provoke(kind);
        }
    }

    // The handler's class is first needed when there is no stack left to run a loader on.
    static int depthOfFirstCatch(int depth) {
        try {
            return depthOfFirstCatch(depth + 1);
        } catch (IllegalMonitorStateException | VirtualMachineError e) {
            return depth;
        }
    }

    public static void main(String[] args) {
        System.out.println(depthOfFirstCatch(0) > 100);
        for (int kind = 0; kind < KINDS; kind++) {
            descend(kind);
            System.out.println(kind + " " + caught[kind] + " " + Thread.holdsLock(lock));
        }
    }
}
