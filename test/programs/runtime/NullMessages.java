// A NullPointerException says what failed and which expression was null.
public class NullMessages {
    static final int KINDS = 44;
    static NullMessages shared;
    static int[][] grid = new int[2][];

    NullMessages next;
    NullMessages[] children;
    long wide;
    int index;

    static NullMessages none() { return null; }
    static int one() { return 1; }
    NullMessages child(String name, Object[] path, StringBuilder log, java.util.List<String> rest) { return null; }
    private void secret(long a, double b) {}

    static Object keep(Object o) { return o; }

    Object fromParameters(int kind, long skipped, String text, int[] ints) {
        if (kind == 0) return text.length();
        if (kind == 1) return ints[0];
        if (kind == 2) return next.next;
        text = (String) keep(null);
        return text.isEmpty();
    }

    static int afterBranch(boolean write, String text) {
        if (write) text = null;
        return text.length();
    }

    static int afterElse(boolean write, String text) {
        if (write) text = null;
        else one();
        return text.length();
    }

    static int inLoop(String text) {
        for (int i = 0; ; i++) {
            text.length();
            text = null;
        }
    }

    static int inHandler(String text) {
        try {
            text = null;
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            return text.length();
        }
    }

    static Object provoke(int kind, NullMessages some, NullMessages nothing) throws Throwable {
        int i = 1;
        switch (kind) {
            case 0: case 1: case 2: case 3: return some.fromParameters(kind, 0, null, null);
            case 4: return nothing.wide;
            case 5: return nothing.wide = 1;
            case 6: return shared.next;
            case 7: return none().next;
            case 8: return some.child("", null, null, null).child(null, null, null, null);
            case 9: nothing.secret(1, 2); break;
            case 10: return grid[i][0];
            case 11: return grid[one()].length;
            case 12: return grid[i - 1][0];
            case 13: return grid[some.index][0] = 2;
            case 14: return ((long[]) keep(null))[0] = 1;
            case 15: return ((byte[]) keep(null))[0];
            case 16: return ((boolean[]) keep(null))[0] = true;
            case 17: return ((char[]) keep(null))[0]++;
            case 18: return ((short[]) keep(null))[0];
            case 19: return ((float[]) keep(null))[0];
            case 20: return ((double[]) keep(null))[0] = 1;
            case 21: return some.children[0];
            case 22: return some.children[0] = some;
            case 23: throw (Throwable) keep(null);
            case 24: synchronized (nothing) { return 0; }
            case 25: return ((Object) null).hashCode();
            case 26: return ((Comparable<String>) null).compareTo("");
            case 27: return ((StringBuilder) null).append("");
            case 28: return (kind > 0 ? nothing : shared).next;
            case 29: return new NullMessages().next.next;
            case 30: return (new int[1][][])[0][0];
            case 31: {
                NullMessages ring = new NullMessages();
                ring.next = ring;
                return ring.next.next.next.next.next.next.children.length;
            }
            case 32: {
                int[][][][][][][] deep = new int[1][1][1][1][1][200][];
                return deep[0][0][0][0][0][199][0];
            }
            case 33: return (int) (Integer) keep(null);
            case 34: throw new NullPointerException();
            case 35: throw new NullPointerException("its own");
            case 36: System.arraycopy(null, 0, grid, 0, 1); break;
            case 37: return afterBranch(false, null);
            case 38: return afterElse(false, null);
            case 39: return inLoop("");
            case 40: return inHandler("");
            case 41: return nothing.index += 2;
            case 42: return ((int[]) null).clone();
            case 43: return "".contentEquals((StringBuffer) null);
            default:
        }
        return null;
    }

    public static void main(String[] args) throws Throwable {
        NullMessages some = new NullMessages();
        int passes = 60;
        for (int i = 0; i < passes * KINDS; i++) {
            try {
                provoke(i % KINDS, some, null);
                System.out.println("nothing thrown for " + i % KINDS);
            } catch (NullPointerException e) {
                if (i < KINDS || i >= (passes - 1) * KINDS) System.out.println(i % KINDS + " " + e.getMessage());
            }
        }
    }
}
