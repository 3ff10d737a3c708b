package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Replays trace files, as a stream. A file names its algorithm, which is looked up in a registry; it never names a
 * class. Whatever is wrong with a file is refused with its name and line.
 */
public final class TraceReader {
    private TraceReader() {}

    /** Takes the file's steps again with the protocol's own code, and judges them. */
    public static Outcome<?> replay(Path file, Registry registry) {
        return replay(file, registry, Observer.NONE);
    }

    public static Outcome<?> replay(Path file, Registry registry, Observer observer) {
        return read(file, (header, json) -> play(header.setUp(registry.find(header.algorithm())), json, observer));
    }

    /** Replays a trace that must be of this algorithm. */
    public static <R extends Result> Outcome<R> replay(Path file, Algorithm<R> algorithm) {
        return read(file, (header, json) -> {
            if (!algorithm.name().equals(header.algorithm())) {
                throw new BadInputException(
                        "this is a trace of " + header.algorithm() + ", not of " + algorithm.name());
            }
            return play(header.setUp(algorithm), json, Observer.NONE);
        });
    }

    private interface Reading<T> {
        T from(TraceHeader header, JsonLines json) throws IOException;
    }

    private static <T> T read(Path file, Reading<T> reading) {
        try (InputStream bytes = Files.newInputStream(file)) {
            var json = new JsonLines(bytes);
            try {
                return reading.from(new TraceHeader(json), json);
            } catch (BadInputException e) {
                throw e.at(file + ":" + json.line());
            } catch (JsonProcessingException e) {
                throw new BadInputException(explain(e), e).at(file + ":" + json.line());
            }
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private static <R extends Result> Outcome<R> play(Setup<R> setup, JsonLines json, Observer observer)
            throws IOException {
        var replayer = new Replayer<>(setup, observer);
        while (json.nextLine()) {
            var line = new TraceLine(json);
            if (line.isEnd()) {
                Ending ending = line.ending(replayer.steps());
                if (json.nextLine()) {
                    throw new BadInputException("there is more after the trace's last line");
                }
                return replayer.finish(ending);
            }
            replayer.play(line.entry());
        }
        throw new BadInputException(
                "the trace is cut short after step " + replayer.steps() + ": its end line is missing");
    }

    private static String explain(JsonProcessingException problem) {
        if (problem instanceof StreamConstraintsException) {
            return "a value is too long or too deeply nested; with this heap, a text may have "
                    + Text.counted(TraceFormat.LONGEST_TEXT, "character");
        }
        boolean cutShort = problem instanceof JsonEOFException
                || problem.getOriginalMessage().contains("end-of-input");
        return cutShort
                ? "the trace is cut short in the middle of a line"
                : "this is not a line of JSON, so the file is damaged or is not a trace";
    }
}
