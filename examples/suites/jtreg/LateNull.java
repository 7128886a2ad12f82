/*
 * @test
 * @summary A method that was compiled for arrays alone still throws for null.
 * @run main LateNull
 * @run main/othervm -Xbatch -XX:FailGuardsEvery=100 LateNull
 */
public class LateNull {
    static int lengthOf(int[] array) {
        return array.length;
    }

    public static void main(String[] args) {
        if (!System.getProperty("java.vm.name").startsWith("Hunch")) throw new AssertionError("not on Hunch");
        long total = 0;
        for (int i = 0; i < 100_000; i++) total += lengthOf(new int[i % 4]);
        if (total != 150_000) throw new AssertionError(total);
        try {
            lengthOf(null);
        } catch (NullPointerException expected) {
            return;
        }
        throw new AssertionError("nothing was thrown");
    }
}
