import java.nio.ByteBuffer;
import java.util.Arrays;

public class Native {
    static long total = 1L << 40;
    float ratio = 0.5f;
    String label;

    Native(String label) { this.label = label; }

    String describe(byte b, char c, float f, long j, boolean z) { return label + b + c + f + j + z; }
    static void fail() { throw new IllegalStateException("from Java"); }
    static void report() { System.out.println("called on " + Thread.currentThread().getName()); }

    static native double mix(byte b, char c, short s, int i, long j, float f, double d, boolean z, int[] array, byte last);
    static native String überladen(String text);
    static native byte überladen(int number);
    synchronized native String useMembers();
    static native void translateException();
    static native Object[] churn(int count);
    static native void scaleWhileCollecting(int[] numbers);
    static native ByteBuffer wrap();
    static native void callFromNewThread();
    static native int registered();
    static native void absent();

    public static void main(String[] args) {
        System.loadLibrary("native");
        System.out.println(mix((byte) -1, '\uffff', (short) -3, 4, 1L << 35, 0.25f, 1e-3, true, new int[] {7, 8}, (byte) -9));
        System.out.println(überladen("a\u20ac\0").chars().boxed().toList() + " " + überladen(200));
        Native instance = new Native("old");
        System.out.println(instance.useMembers() + " " + instance.ratio + " " + instance.label + " " + total);
        try {
            translateException();
        } catch (IllegalArgumentException e) {
            System.out.println(e + " " + e.getStackTrace()[0]);
        }
        System.out.println(Arrays.toString(churn(300)));
        int[] numbers = {1, 2, 3};
        scaleWhileCollecting(numbers);
        System.out.println(Arrays.toString(numbers) + " " + wrap().get(2) + " " + registered());
        callFromNewThread();
        try {
            absent();
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e);
        }
    }
}
