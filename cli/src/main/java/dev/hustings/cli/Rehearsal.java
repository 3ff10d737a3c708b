package dev.hustings.cli;

import dev.hustings.cli.output.ExitStatus;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Goes briefly through the commands and engines, so that the launcher can archive the classes that they load. It leaves
 * its files in the folder that it is given.
 */
final class Rehearsal {
    static final List<String> LINES = List.of(
            "list",
            "run --help",
            "run r1 --topology ring:8 --dead random:1",
            "run --topology mesh:4 --dead random:1 --engine sim --json --trace @trace.jsonl",
            "replay @trace.jsonl --steps --report @report.html",
            "run chordal --topology complete:4 --fault hold=0-1,for=1ms",
            "run views-strong --topology complete:2 --engine sim --history @history.json",
            "audit @history.json",
            "fuzz r1 --topology ring:4 --runs 4",
            "check r1 --topology ring:3 --dead any:1",
            "sweep chang-roberts --sizes 4,8,12,16 --samples 2",
            "run r1 --topology ring:4 --nodes 1");

    private Rehearsal() {}

    public static void main(String[] args) {
        // Nobody watches it, so it must end whatever happens, and before the launcher takes its lock for abandoned.
        CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES)
                .execute(() -> Runtime.getRuntime().halt(ExitStatus.INTERNAL_ERROR));
        LINES.forEach(line -> perform(line, Path.of(args[0])));
        System.exit(0);
    }

    /** Returns the exit status. A word that starts with {@code @} is a file in the folder. */
    static int perform(String line, Path folder) {
        var nowhere = new PrintWriter(Writer.nullWriter());
        Stream<String> words = Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word);
        return Hustings.execute(nowhere, nowhere, words.toArray(String[]::new));
    }
}
