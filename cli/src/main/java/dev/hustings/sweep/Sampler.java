package dev.hustings.sweep;

import dev.hustings.outcome.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/**
 * Spreads one sweep over threads. A point's samples are cut into batches by their number alone, and the batches are
 * added up in order, so that not even rounding depends on the threads. Threads go on to the next point without waiting
 * for each other.
 */
final class Sampler {
    private static final int BATCHES_A_POINT = 128;
    private static final int BATCHES_AHEAD = 8192;
    private static final long PATIENCE_MILLIS = 50;

    /** More than the simulator needs for a processor of any algorithm that ships and sends O(n log n) messages. */
    private static final long HEAP_BYTES_EACH = 1000;

    private final Sweep sweep;
    private final List<Point> points;
    private final Monitor monitor;
    private final LongAdder done = new LongAdder();
    private final Deque<Future<Batch>> submitted = new ArrayDeque<>();
    private volatile boolean ended;

    Sampler(Sweep sweep, List<Point> points, Monitor monitor) {
        this.sweep = sweep;
        this.points = points;
        this.monitor = monitor;
    }

    SweepReport run() {
        monitor.started(
                points.stream()
                        .mapToLong(point -> (long) point.processors() * point.samples())
                        .sum(),
                done::sum);
        List<Row> rows = new ArrayList<>();
        Map<Status, SweepReport.Failure> failures = new EnumMap<>(Status.class);
        ExecutorService pool = Executors.newFixedThreadPool(threads(), Sampler::daemon);
        try {
            Iterator<Point> unsubmitted = points.iterator();
            for (Point point : points) {
                while (unsubmitted.hasNext() && submitted.size() < BATCHES_AHEAD) {
                    submit(unsubmitted.next(), pool);
                }
                Optional<Batch> all = collect(point);
                if (all.isEmpty()) {
                    break;
                }
                Row row = all.get().toRow(point);
                rows.add(row);
                all.get().firstFailures().forEach(failures::putIfAbsent);
                monitor.finished(row);
            }
        } finally {
            ended = true;
            pool.shutdownNow();
        }
        return SweepReport.of(sweep, rows, points.size(), failures);
    }

    /** Fewer than were asked for, if that many of the largest network would not fit the heap together. */
    private int threads() {
        long largest = points.get(points.size() - 1).processors();
        long fitting = Runtime.getRuntime().maxMemory() / (largest * HEAP_BYTES_EACH);
        return (int) Math.max(1, Math.min(sweep.threads(), fitting));
    }

    private void submit(Point point, ExecutorService pool) {
        int batches = batches(point);
        for (long batch = 0; batch < batches; batch++) {
            int from = (int) (batch * point.samples() / batches);
            int to = (int) ((batch + 1) * point.samples() / batches);
            submitted.add(pool.submit(() -> sample(point, from, to)));
        }
    }

    private Batch sample(Point point, int from, int to) {
        var batch = new Batch(sweep.measures());
        for (int number = from; number < to && !ended; number++) {
            batch.run(point.sample(number));
            done.add(point.processors());
        }
        return batch;
    }

    /** Empty if the sweep was stopped first. */
    private Optional<Batch> collect(Point point) {
        var all = new Batch(sweep.measures());
        for (int left = batches(point); left > 0; ) {
            if (monitor.wantsToStop() || Thread.currentThread().isInterrupted()) {
                return Optional.empty();
            }
            try {
                all.add(submitted.element().get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
                submitted.removeFirst();
                left--;
            } catch (TimeoutException stillRunning) {
                // Ask the monitor again.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            }
        }
        return Optional.of(all);
    }

    private static int batches(Point point) {
        return Math.min(point.samples(), BATCHES_A_POINT);
    }

    /** A sweep that is stopped does not wait for the runs that are under way. */
    private static Thread daemon(Runnable work) {
        var thread = new Thread(work, "hustings-sweep");
        thread.setDaemon(true);
        return thread;
    }
}
