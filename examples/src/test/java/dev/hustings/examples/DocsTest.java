package dev.hustings.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.hustings.algorithm.Bound;
import dev.hustings.algorithm.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README and the pages under docs to the product. */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final List<String> LAUNCHERS = List.of("hustings", "examples");
    private static final Pattern EXIT_STATUS = Pattern.compile("# exit (\\d)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    /** A launcher builds on first use, which must not happen under another page's running command. */
    @BeforeAll
    static void build(@TempDir Path folder) throws IOException, InterruptedException {
        if (!OS.WINDOWS.isCurrentOs()) {
            run("'" + ROOT.resolve("hustings") + "' list && '" + ROOT.resolve("examples/run") + "' FaultyRing", folder);
        }
    }

    /** Each command runs in a shell, as typed, and must end with status 0 or the one in its comment. */
    @ParameterizedTest
    @MethodSource("pages")
    @Execution(ExecutionMode.CONCURRENT)
    @DisabledOnOs(OS.WINDOWS)
    void everyCommandRuns(Path page, @TempDir Path folder) throws IOException {
        for (String name : LAUNCHERS) {
            Files.createSymbolicLink(folder.resolve(name), ROOT.resolve(name));
        }
        try {
            assertAll(blocks(page, "sh")
                    .flatMap(block -> block.replace("\\\n", "").lines())
                    .filter(line -> line.startsWith("./hustings") || line.startsWith("examples/run"))
                    .map(command -> () -> run(command, folder)));
        } finally {
            for (String name : LAUNCHERS) {
                Files.delete(folder.resolve(name));
            }
        }
    }

    @Test
    void everyMavenSnippetIsCutFromTheConsumerProject() {
        String pom = dense(read(ROOT.resolve("consumer/pom.xml")));

        assertThat(blocks(ROOT.resolve("docs/embedding.md"), "xml"))
                .isNotEmpty()
                .allSatisfy(snippet -> assertThat(pom).contains(dense(snippet)));
    }

    @Test
    void everyJavaSnippetIsCutFromCodeThatIsCompiled() throws IOException {
        String code;
        try (Stream<Path> modules = Files.list(ROOT)) {
            code = modules.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .map(DocsTest::denseJava)
                    .collect(joining());
        }

        assertThat(pages().stream().flatMap(page -> blocks(page, "java")))
                .isNotEmpty()
                .filteredOn(snippet -> !code.contains(dense(snippet)))
                .isEmpty();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            assertThat(LINK.matcher(read(page)).results().map(link -> page.resolveSibling(link.group(1))))
                    .allMatch(Files::exists, "exists, for " + page);
        }
    }

    @Test
    void everyAlgorithmHasItsRow() {
        String page = read(ROOT.resolve("docs/algorithms.md"));

        assertThat(Registry.installed().all())
                .filteredOn(algorithm -> !new ExampleAlgorithms().algorithms().contains(algorithm))
                .allSatisfy(algorithm -> assertThat(
                                page.lines().filter(line -> line.startsWith("| `" + algorithm.name() + "` |")))
                        .as(algorithm.name())
                        .anyMatch(row -> row.contains(
                                algorithm.bound().map(Bound::formula).orElse(""))));
    }

    private static void run(String command, Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("output.txt");
        int expected = EXIT_STATUS
                .matcher(command)
                .results()
                .mapToInt(status -> Integer.parseInt(status.group(1)))
                .findAny()
                .orElse(0);

        Process process = new ProcessBuilder("bash", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(() -> command + "\n" + read(log)).isEqualTo(expected);
        } finally {
            process.destroy();
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static Stream<String> blocks(Path page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(read(page))
                .results()
                .map(block -> block.group(1));
    }

    private static String denseJava(Path sources) {
        try (Stream<Path> files = Files.walk(sources)) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .map(file -> dense(read(file)))
                    .collect(joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String dense(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
