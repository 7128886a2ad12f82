// A removed object whose fields change in a loop is rebuilt in the middle of it.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: FieldsInLoop::hot keeps no allocation
// EXPECT: FieldsInLoop::hot traps for unstable_if
public class FieldsInLoop {
    long sum;
    int count;

    static long hot(int i) {
        FieldsInLoop total = new FieldsInLoop();
        for (int k = 0; k < 4; k++) {
            if ((i + k & 1) == 0)
                total.sum += i * k;
            else
                total.count++;
            if (i + k >= 3002 && total.count == 1) Trace.add(total.sum + total.count);
        }
        return total.sum - total.count;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
