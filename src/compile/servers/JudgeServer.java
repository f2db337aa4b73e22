import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;

/**
 * Runs a program in a new class loader for each request, which renews its static fields.
 * The protocol is in process/resident.rs. `System.exit` ends the server, as it would any JVM.
 */
final class JudgeServer {
    /** As much as the JVM's own System.out holds back, at the least. */
    private static final int OUTPUT_BUFFER = 128;
    /** Compiled code needs less stack than a fresh JVM's, so a warm run gets one part in this. */
    private static final int PARTS_OF_THE_STACK = 4;
    private static final long KB = 1024;
    private static final long DEFAULT_STACK = 1024 * KB;
    private static final long STACK = ordinaryStack() / PARTS_OF_THE_STACK;

    // Closing the real streams would close them for all later runs.
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private static final OutputStream STDOUT = unclosable(FileDescriptor.out);
    private static final OutputStream STDERR = unclosable(FileDescriptor.err);

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            hasFailed = true;
        }
    };
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();
    private static URLClassLoader library;
    private static volatile boolean hasFailed;

    private JudgeServer() {}

    private static final class Output extends BufferedOutputStream {
        Output(OutputStream stream) {
            super(stream, OUTPUT_BUFFER);
        }

        boolean isFlushed() {
            return count == 0;
        }
    }

    private static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            // Kotlin's library is slow to load, and only its reader of standard input holds state.
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return library.loadClass(name);
            byte[] code = CLASS_FILES.get(name);
            if (code == null) {
                try (InputStream file = library.getResourceAsStream(name.replace('.', '/').concat(".class"))) {
                    if (file == null) throw new ClassNotFoundException(name);
                    code = file.readAllBytes();
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
                CLASS_FILES.put(name, code);
            }
            return defineClass(name, code, 0, code.length);
        }
    }

    /** `program` is a folder of classes and the main class, or a jar. */
    public static void main(String[] program) throws IOException, InterruptedException {
        library = new URLClassLoader(new URL[] {new File(program[0]).toURI().toURL()}, ClassLoader.getPlatformClassLoader());
        String mainClass = program.length > 1 ? program[1] : mainClassOf(program[0]);
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), "UTF-8"));
                OutputStream replies = new FileOutputStream("/dev/fd/4")) {
            boolean isClean = true;
            while (true) {
                replies.write((isClean ? "0 0\n" : "1 0\n").getBytes("UTF-8"));
                String request = requests.readLine();
                if (request == null) return;
                String[] words = request.split("\0", -1);
                isClean = run(mainClass, Arrays.copyOf(words, words.length - 1));
            }
        }
    }

    private static boolean run(String mainClass, String[] arguments) throws IOException, InterruptedException {
        Output out = new Output(STDOUT);
        String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
        System.setIn(new BufferedInputStream(STDIN));
        System.setOut(new PrintStream(out, true, encoding));
        System.setErr(new PrintStream(new Output(STDERR), true, encoding));
        hasFailed = false;
        ThreadGroup allThreads = Thread.currentThread().getThreadGroup().getParent();
        int threadsBefore = allThreads.activeCount();
        ClassLoader loader = new FreshLoader();
        Thread main = new Thread(THREADS, () -> callMain(loader, mainClass, arguments), "main", STACK);
        main.setContextClassLoader(loader);
        main.start();
        main.join();
        boolean hasLeftThreads = !joinThreads() || allThreads.activeCount() > threadsBefore;
        boolean hasClosedStreams = !FileDescriptor.in.valid() || !FileDescriptor.out.valid() || !FileDescriptor.err.valid();
        if (hasLeftThreads || hasClosedStreams) Runtime.getRuntime().halt(1);
        return !hasFailed && out.isFlushed();
    }

    private static void callMain(ClassLoader loader, String mainClass, String[] arguments) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) throw new NoSuchMethodException();
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            hasFailed = true;
        }
    }

    /** Waits as the JVM does before it ends. False at a daemon, which would live on into the next run. */
    private static boolean joinThreads() throws InterruptedException {
        Thread[] any = new Thread[1];
        while (THREADS.enumerate(any) > 0) {
            if (any[0].isDaemon()) return false;
            any[0].join();
        }
        return true;
    }

    /** The last -Xss counts. The judge gives it in KB, and any other form is taken for the default. */
    private static long ordinaryStack() {
        long bytes = DEFAULT_STACK;
        for (String option : ProcessHandle.current().info().arguments().orElse(new String[0])) {
            if (option.matches("-Xss[0-9]+k")) bytes = Long.parseLong(option.replaceAll("[^0-9]", "")) * KB;
            else if (option.startsWith("-Xss")) bytes = DEFAULT_STACK;
        }
        return bytes;
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static OutputStream unclosable(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }
}
