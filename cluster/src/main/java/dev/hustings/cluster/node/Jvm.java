package dev.hustings.cluster.node;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Internal: a JVM that this one started, with the same class path, system properties and heap limit. They talk in lines over its
 * standard input and output. A child that reads its input {@link #untilParentEnds until it ends} dies with its parent,
 * even if that is killed.
 */
public final class Jvm implements AutoCloseable {
    private static final Pattern INHERITED =
            Pattern.compile("-D(?!com\\.sun\\.management).*|-ea|-Xm[xn].*|-Xss.*|-Xlog:disable"
                    + "|-XX:(\\+Use\\w+GC|TieredStopAtLevel=.*|SharedArchiveFile=.*)");

    private final Process process;
    private final BufferedReader output;
    private final PrintStream input;

    private Jvm(Process process) {
        this.process = process;
        this.output = process.inputReader(StandardCharsets.UTF_8);
        this.input = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
    }

    /** Starts {@code main}, with further JVM options and further entries on the class path. */
    public static Jvm start(Class<?> main, List<String> options, List<Path> jars, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(INHERITED.asMatchPredicate())
                .forEach(command::add);
        command.addAll(options);
        command.add("-cp");
        command.add(Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        jars.stream().map(Path::toString))
                .collect(joining(File.pathSeparator)));
        command.add(main.getName());
        command.addAll(List.of(arguments));
        try {
            return new Jvm(new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot start a JVM", e);
        }
    }

    /** For the child: hands over each line from the parent, on a new thread, and halts this JVM when they end. */
    public static void untilParentEnds(Consumer<String> lines) {
        Runnable listen = () -> {
            try {
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                        .lines()
                        .forEach(lines);
            } finally {
                Runtime.getRuntime().halt(0);
            }
        };
        new Thread(listen, "parent").start();
    }

    /** Waits for the child's next line. There is none once it has ended. */
    public Optional<String> readLine() {
        try {
            return Optional.ofNullable(output.readLine());
        } catch (IOException closed) {
            return Optional.empty();
        }
    }

    /** Hands all the child's further lines over, on a thread of their own. */
    public void forwardLines(Consumer<String> lines) {
        var reader = new Thread(
                () -> Stream.generate(this::readLine)
                        .takeWhile(Optional::isPresent)
                        .forEach(line -> lines.accept(line.orElseThrow())),
                "child-" + process.pid());
        reader.setDaemon(true);
        reader.start();
    }

    public void writeLine(String line) {
        input.println(line);
    }

    public Process process() {
        return process;
    }

    /** Kills the child, and waits until it is gone. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
