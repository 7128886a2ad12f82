// The flags on what an exception tells.
//
// RUN: %build
// RUN: %run Traces | grep -x '1024 frames: Cannot invoke "Object.hashCode()" because "Traces.nothing" is null'
// RUN: %run -XX:MaxJavaStackTraceDepth=7 -XX:-ShowCodeDetailsInExceptionMessages Traces | grep -x "7 frames: null"
// RUN: %run -XX:MaxJavaStackTraceDepth=0 Traces | grep "^1502 frames"
public class Traces {
    static Object nothing;

    static int descend(int depth) {
        return depth == 0 ? nothing.hashCode() : descend(depth - 1);
    }

    public static void main(String[] args) {
        try {
            descend(1500);
        } catch (NullPointerException e) {
            System.out.println(e.getStackTrace().length + " frames: " + e.getMessage());
        }
    }
}
