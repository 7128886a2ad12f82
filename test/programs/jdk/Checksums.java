import java.security.MessageDigest;
import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

// The library's own methods are compiled too, since they hold the calls that are replaced.
// OWN: Checksums::* sun.security.provider.*::implCompress java.util.zip.*::update* java.lang.String::hashCode
public class Checksums {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[1400];
        new java.util.Random(1).nextBytes(data);
        java.nio.ByteBuffer direct = java.nio.ByteBuffer.allocateDirect(data.length).put(data);
        for (String name : new String[] {"MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"}) {
            MessageDigest digest = MessageDigest.getInstance(name);
            int hash = 0;
            for (int count = 0; count < 390; count++) {
                digest.update(data, count % 9, count);
                hash = hash * 31 + Arrays.hashCode(digest.digest());
            }
            System.out.println(name + " " + hash);
        }
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            for (int count = 0; count < 1390; count++) {
                sum.update(data, count % 9, count);
                sum.update(count * 77);
                sum.update(direct.limit(count % 9 + count).position(count % 9));
            }
            System.out.println(sum.getValue());
        }
        int hash = 0;
        for (int count = 0; count < 390; count++) hash += new String(data, 0, count % 40, "ISO-8859-1").hashCode();
        System.out.println(hash);
    }
}
