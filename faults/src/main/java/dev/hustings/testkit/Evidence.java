package dev.hustings.testkit;

import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.replay.Recording;
import dev.hustings.replay.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Makes a test's failure say how to see it again: its seed, its last steps, and a trace file that replays. */
record Evidence(long seed, Recording recording) {
    private static final int STEPS_SHOWN = 60;

    AssertionError failure(String expectation, Optional<Outcome<?>> outcome) {
        var text = new StringBuilder("expected " + expectation + " (seed " + seed + ")");
        outcome.ifPresent(ended -> text.append("\n").append(ended));
        Optional<Trace<?>> trace = recording.trace();
        List<String> steps = recording.lastLines(STEPS_SHOWN);
        String footnote = steps.isEmpty() ? "" : "\nNo trace was saved: the run is too long to keep whole";
        try {
            if (trace.isPresent()) {
                Path file = Files.createTempFile("hustings-", ".jsonl");
                trace.get().write(file);
                footnote = "\nThe trace, for TraceReader.replay, is in " + file;
                List<String> causes = trace.get().shrink().lines();
                steps = causes.size() <= STEPS_SHOWN ? causes : steps;
            }
        } catch (IOException | BadInputException e) {
            footnote = "\nNo trace was saved: " + e.getMessage();
        }
        steps.forEach(step -> text.append("\n").append(step));
        return new AssertionError(
                text + footnote,
                outcome.flatMap(ended -> ended.diagnosis().cause()).orElse(null));
    }
}
