package dev.hustings.benchmarks.failover;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A JVM to experiment on. It ends with this one, unless it is frozen then, so a shutdown hook kills it too. */
final class Subject implements AutoCloseable {
    private final Process process;
    private final PrintStream input;
    private final Process shell;
    private final Thread reader;
    private final Thread hook;

    /** {@code prefix} is a command that becomes the JVM, such as nsenter. {@code lines} gets its output, on one thread. */
    Subject(List<String> prefix, Class<?> main, List<String> arguments, Consumer<String> lines) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(
                "-Xmx512m", "-XX:+UseParallelGC", "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        this.process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        this.input = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        // Started now, so that a signal does not wait for a process to start.
        this.shell = new ProcessBuilder("sh").start();
        this.reader = new Thread(
                () -> process.inputReader(StandardCharsets.UTF_8).lines().forEach(lines));
        this.hook = new Thread(() -> process.toHandle().destroyForcibly());
        reader.setDaemon(true);
        reader.start();
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void tell(String line) {
        input.println(line);
    }

    /** KILL, TERM, STOP or CONT. */
    void signal(String name) throws IOException {
        if (process.isAlive()) {
            shell.getOutputStream()
                    .write(("kill -" + name + " " + process.pid() + "\n").getBytes(StandardCharsets.UTF_8));
            shell.getOutputStream().flush();
        }
    }

    /** Returns once the process has ended, and all that it printed has been handed on. */
    void awaitEnd() {
        process.onExit().join();
        try {
            reader.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        awaitEnd();
        shell.destroy();
        Runtime.getRuntime().removeShutdownHook(hook);
    }

    static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
