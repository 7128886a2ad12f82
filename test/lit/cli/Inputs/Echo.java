public class Echo {
    public static void main(String[] args) {
        System.out.println("echo " + java.util.Arrays.toString(args));
        if (args.length == 2 && args[0].equals("exit")) {
            System.exit(Integer.parseInt(args[1]));
        }
    }
}
