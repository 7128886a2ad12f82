import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Arbitrary precision: modular powers, products and decimal text, through BigInteger and BigDecimal. */
public class BigNumbers extends Benchmark {
    private final BigInteger modulus = BigInteger.ONE.shiftLeft(1279).subtract(BigInteger.ONE);

    BigNumbers() {
        super(50, 352905135L);
    }

    @Override
    long round() {
        BigInteger power = BigInteger.valueOf(65_537).modPow(modulus.shiftRight(900), modulus);
        BigInteger factorial = BigInteger.ONE;
        for (int n = 2; n <= 900; n++) {
            factorial = factorial.multiply(BigInteger.valueOf(n));
        }
        BigInteger rest = factorial.multiply(factorial.add(power)).mod(modulus);
        BigDecimal balance = new BigDecimal("1000.00");
        BigDecimal rate = new BigDecimal("1.0004");
        for (int day = 0; day < 3000; day++) {
            balance = balance.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
        }
        return rest.toString().hashCode() + balance.unscaledValue().longValue();
    }

    public static void main(String[] args) {
        new BigNumbers().measure(args);
    }
}
