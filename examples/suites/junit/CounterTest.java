import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class CounterTest {
    static long sumOfShares(int count, int divisor) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += i / divisor;
        return sum;
    }

    @Test
    public void runsOnHunch() {
        assertTrue(System.getProperty("java.vm.name").startsWith("Hunch"));
    }

    @Test
    public void hotCodeStillThrows() {
        assertEquals(4_999_950_000L, sumOfShares(100_000, 1));
        assertThrows(ArithmeticException.class, () -> sumOfShares(100_000, 0));
    }
}
