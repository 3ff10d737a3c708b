package dev.hustings.cli;

import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import java.io.PrintWriter;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on a terminal's standard error. It appears only once a job has taken a while, and leaves no trace. */
final class Progress implements Observer, AutoCloseable {
    /** Java cannot ask whether standard error is a terminal, or how wide, so the launcher does. */
    private static final int COLUMNS = Integer.getInteger("hustings.columns", 0);

    private static final int WIDTH = Math.min(78, COLUMNS - 1);
    private static final long PATIENCE_MILLIS = 1000;
    private static final int REFRESH_MILLIS = 200;

    private final String unit;
    private final long total;
    private final PrintWriter err;
    private final java.util.Timer timer = new java.util.Timer("progress", true);
    private volatile LongSupplier done = () -> 0;
    private volatile boolean closed;
    private @Nullable ProgressBar bar;

    Progress(String unit, long total, PrintWriter err) {
        this.unit = unit;
        this.total = total;
        this.err = err;
        if (WIDTH > 0) {
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            refresh();
                        }
                    },
                    PATIENCE_MILLIS,
                    REFRESH_MILLIS);
        }
    }

    /** {@code count} is asked from another thread. */
    Progress following(LongSupplier count) {
        done = count;
        return this;
    }

    @Override
    public void started(Setup<?> setup, LongSupplier messages) {
        done = messages;
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        if (bar != null) {
            bar.close();
            synchronized (err) {
                err.print("\r" + " ".repeat(WIDTH) + "\r");
                err.flush();
            }
        }
    }

    private synchronized void refresh() {
        if (closed) {
            return;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(unit)
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        bar.stepTo(done.getAsLong());
    }

    private void draw(String line) {
        synchronized (err) {
            if (!closed) {
                err.print("\r" + line);
                err.flush();
            }
        }
    }
}
