package dev.hustings.order;

import dev.hustings.layers.Frame;
import dev.hustings.layers.Outbox;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice.Reason;

/**
 * A member's own payloads, from the application to their final delivery. They travel as on a reliable link, whose
 * acknowledgement is that delivery; so the group's pace comes back to the application as credit.
 */
final class Sending {
    /**
     * @param launched how many packets have gone out at least once
     * @param waiting the weight of the payloads that have not
     * @param freed credit that the application has yet to be given
     * @param refused whether the application waits for credit after a refusal
     */
    record Queue(long launched, long waiting, long freed, boolean refused, Stage stage, Outbox<Payload> outbox) {
        static Queue empty(int incarnation, Limits limits) {
            return new Queue(0, 0, limits.queue(), false, Stage.OPEN, Outbox.of(incarnation));
        }

        Queue with(Outbox<Payload> changed) {
            return new Queue(launched, waiting, freed, refused, stage, changed);
        }

        Queue at(Stage reached) {
            return new Queue(launched, waiting, freed, refused, reached, outbox);
        }
    }

    enum Stage {
        OPEN,
        FINISHING,
        FINISHED
    }

    private Sending() {}

    static void multicast(Member me, Multicast request) {
        Queue queue = me.queue;
        long weight = request.weight();
        Reason refusal = queue.stage != Stage.OPEN
                ? Reason.FINISHED
                : weight > me.limits.queue() || Payload.largestOf(request.payloads()) > me.limits.maxPayload()
                        ? Reason.TOO_LARGE
                        : queue.waiting + weight > me.limits.queue() ? Reason.NO_ROOM : null;
        if (refusal != null) {
            me.tell(new Notice.Refused(refusal, request));
            boolean refused = queue.refused || refusal == Reason.NO_ROOM;
            me.queue = new Queue(queue.launched, queue.waiting, queue.freed, refused, queue.stage, queue.outbox);
            return;
        }
        Outbox<Payload> outbox = queue.outbox;
        for (Payload payload : request.payloads()) {
            outbox = outbox.offer(payload);
        }
        me.queue = new Queue(queue.launched, queue.waiting + weight, queue.freed, queue.refused, queue.stage, outbox);
    }

    static void finish(Member me) {
        me.queue = me.queue.stage == Stage.OPEN ? me.queue.at(Stage.FINISHING) : me.queue;
    }

    static void tick(Member me) {
        me.queue = me.queue.with(me.queue.outbox.tick());
        // Nothing more will be freed, and the application may need the rest of its credit for what it sends next.
        if (me.queue.stage == Stage.OPEN && me.queue.freed > 0 && me.queue.outbox.isEmpty()) {
            grantFreed(me);
        }
    }

    /** Sends what the window has room for, and returns whether any of it was new. */
    static boolean flush(Member me) {
        if (me.queue.outbox.isEmpty()) {
            return false;
        }
        Mark expected = me.log.delivered().expectedOf(me.seats.me());
        Outbox<Payload> outbox =
                me.queue.outbox.acknowledge(new Frame.Ack<>(expected.incarnation(), 0, expected.number()));
        long launched = me.queue.launched;
        Outbox<Payload> flushed = outbox.flush(Limits.WINDOW, Payload::weight, batch -> send(me, batch));
        me.queue = me.queue.with(flushed);
        return me.queue.launched > launched;
    }

    /** Credit comes in large parts, so that a lone payload does not cost a notice of its own. */
    static void notifyApplication(Member me) {
        Queue queue = me.queue;
        if (queue.freed >= me.limits.queue() / 4 || (queue.freed > 0 && queue.refused)) {
            grantFreed(me);
        }
        if (queue.stage == Stage.FINISHING && queue.outbox.isEmpty()) {
            me.tell(new Notice.Finished());
            me.queue = me.queue.at(Stage.FINISHED);
        }
    }

    private static void grantFreed(Member me) {
        Queue queue = me.queue;
        me.tell(new Notice.Room(queue.freed));
        me.queue = new Queue(
                queue.launched, queue.waiting, 0, queue.refused && queue.waiting > 0, queue.stage, queue.outbox);
    }

    // The sequencer alone needs a packet again: whoever else missed it fetches it with its place in the order.
    private static void send(Member me, Frame.Batch<Payload> batch) {
        Queue queue = me.queue;
        int weight = (int) Payload.weightOf(batch.messages());
        var packet = new Packet(me.seats.me(), new Mark(me.incarnation, batch.number()), weight, batch.messages());
        var data = new Message.Data(me.hint(), packet);
        if (batch.number() < queue.launched) {
            me.send(me.epoch().sequencer(), data);
            return;
        }
        me.queue = new Queue(
                queue.launched + 1,
                queue.waiting - weight,
                queue.freed + weight,
                queue.refused,
                queue.stage,
                queue.outbox);
        me.tell(new Notice.Sent(packet));
        me.sendToPresent(data);
        Guessing.arrive(me, packet);
    }
}
