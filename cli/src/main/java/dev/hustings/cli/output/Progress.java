package dev.hustings.cli.output;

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
public final class Progress implements Observer, AutoCloseable {
    private static final int WIDEST = 78;
    private static final long PATIENCE_MILLIS = 1000;
    private static final int REFRESH_MILLIS = 200;

    private final String unit;
    private final long total;
    private final PrintWriter err;
    private final int width;
    private final java.util.@Nullable Timer timer;
    private volatile LongSupplier done = () -> 0;
    private volatile boolean closed;
    private @Nullable ProgressBar bar;

    /** With no {@code columns}, standard error is no terminal, and nothing is ever drawn. */
    Progress(String unit, long total, PrintWriter err, int columns) {
        this.unit = unit;
        this.total = total;
        this.err = err;
        // The last column stays free, since writing there wraps the line.
        this.width = Math.min(WIDEST, columns - 1);
        this.timer = width > 0 ? new java.util.Timer("progress", true) : null;
        if (timer != null) {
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
    public Progress following(LongSupplier count) {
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
        if (timer != null) {
            timer.cancel();
        }
        if (bar != null) {
            bar.close();
            synchronized (err) {
                err.print("\r" + " ".repeat(width) + "\r");
                err.flush();
            }
        }
    }

    synchronized void refresh() {
        if (closed || timer == null) {
            return;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(unit)
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, width))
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
