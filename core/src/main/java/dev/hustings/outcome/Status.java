package dev.hustings.outcome;

import dev.hustings.input.Names;

/** The four ways in which a run can end. */
public enum Status {
    /** The goal was reached, and no property was broken. */
    COMPLETED,
    /** Nothing is in flight and no timer is armed, yet the goal was not reached. */
    STALLED,
    /** A property or the message bound was broken, or the protocol threw. */
    VIOLATED,
    /** The run reached its horizon, or was stopped, first. */
    INCOMPLETE;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
