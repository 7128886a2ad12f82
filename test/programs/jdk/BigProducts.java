import java.math.BigInteger;
import java.util.Random;

/** Products, squares and modular powers of every small length, with the carries that runs of ones bring. */
public class BigProducts {
    static BigInteger draw(Random random, int bits) {
        BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        return switch (random.nextInt(3)) {
            case 0 -> ones;
            case 1 -> ones.subtract(BigInteger.valueOf(random.nextInt(4))).max(BigInteger.ONE);
            default -> new BigInteger(bits, random).setBit(bits - 1);
        };
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        int products = 0;
        for (int i = 0; i < 1200; i++) {
            BigInteger left = draw(random, i % 200 == 0 ? 17_000 : 32 * (1 + i % 26) - random.nextInt(2) * 9);
            BigInteger right = draw(random, 32 * (1 + i % 7));
            products = products * 31 + left.multiply(right).hashCode() + (i % 200 == 0 ? 0 : left.pow(2).hashCode());
        }
        System.out.println(products);
        int powers = 0;
        for (int i = 0; i < 60; i++) {
            BigInteger modulus = draw(random, 32 * (1 + i % 9)).setBit(0);
            powers = powers * 31 + draw(random, 8 + i * 5).modPow(draw(random, 3 + i), modulus).hashCode();
        }
        System.out.println(powers);
        for (int bits : new int[] {2048, 16_384}) {
            BigInteger modulus = draw(random, bits).setBit(0);
            System.out.println(draw(random, bits - 1).modPow(BigInteger.valueOf(11), modulus).hashCode());
        }
    }
}
