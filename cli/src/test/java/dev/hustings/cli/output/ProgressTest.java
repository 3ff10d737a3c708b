package dev.hustings.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ProgressTest {
    /** What reaches the terminal, flush by flush. */
    private final BlockingQueue<String> frames = new LinkedBlockingQueue<>();

    private final PrintWriter terminal = new PrintWriter(new StringWriter() {
        @Override
        public void flush() {
            frames.add(toString());
            getBuffer().setLength(0);
        }
    });

    @ParameterizedTest
    @CsvSource({"100, 60, 59, 37%", "-1, 60, 59, 37", "100, 200, 78, 37/100", "100, 20, 19, runs"})
    void theBarStaysOnOneLineAndIsWipedAtTheEnd(long total, int columns, int width, String shown)
            throws InterruptedException {
        List<String> drawn = new ArrayList<>();
        try (var progress = new Progress("runs", total, terminal, columns).following(() -> 37)) {
            progress.refresh();
            do {
                drawn.add(frames.take());
            } while (!drawn.get(drawn.size() - 1).contains(shown));
        }
        frames.drainTo(drawn);

        assertThat(drawn).allSatisfy(frame -> assertThat(frame).startsWith("\r").doesNotContain("\n"));
        assertThat(drawn)
                .allSatisfy(frame -> assertThat(frame.replace("\r", "")).hasSizeLessThanOrEqualTo(width));
        assertThat(drawn).last().isEqualTo("\r" + " ".repeat(width) + "\r");
    }

    @Test
    void nothingIsDrawnWithoutATerminal() {
        try (var progress = new Progress("runs", 100, terminal, 0)) {
            progress.refresh();
        }

        assertThat(frames).isEmpty();
    }

    @Test
    void aJobThatHasEndedDrawsNothing() {
        var progress = new Progress("runs", 100, terminal, 80);
        progress.close();
        frames.clear();
        progress.refresh();
        progress.close();

        assertThat(frames).isEmpty();
    }
}
