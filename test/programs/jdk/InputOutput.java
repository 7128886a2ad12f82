import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** The JDK's own native libraries: files, mapped and direct buffers, zip, loopback sockets and child processes. */
public class InputOutput {
    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory(Path.of("."), "io");
        Path file = Files.writeString(folder.resolve("text"), "one\ntwo\n".repeat(1000));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size());
            mapped.order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(new int[] {0x41424344, 0x45464748, 0x494a4b0a});
        }
        System.out.println(Files.readAllLines(file).subList(0, 2));
        try {
            new FileInputStream("absent");
        } catch (FileNotFoundException e) {
            System.out.println(e);
        }

        Path archive = folder.resolve("a.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive))) {
            out.putNextEntry(new ZipEntry("entry"));
            Files.copy(file, out);
        }
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            ZipEntry entry = zip.getEntry("entry");
            System.out.println(entry.getCrc() + " " + Arrays.equals(zip.getInputStream(entry).readAllBytes(), Files.readAllBytes(file)));
        }

        try (ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                Socket client = new Socket(InetAddress.getLoopbackAddress(), server.socket().getLocalPort());
                SocketChannel accepted = server.accept();
                Selector selector = Selector.open()) {
            accepted.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            client.getOutputStream().write('!');
            ByteBuffer received = ByteBuffer.allocateDirect(8);
            System.out.println(selector.select() + " " + accepted.read(received) + " " + StandardCharsets.UTF_8.decode(received.flip()));
        }

        Process child = new ProcessBuilder("sh", "-c", "echo child; exit 3").start();
        System.out.println(child.inputReader().readLine() + " " + child.waitFor());
        for (Path each : List.of(file, archive, folder)) Files.delete(each);
    }
}
