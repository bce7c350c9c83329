/* Finds the speed at which a stream's queue stays at its target, though the clock that fills it is
 * not the one that empties it. The pusher owns this. */
#ifndef ENGINE_SOUND_RATE_CONTROL_H
#define ENGINE_SOUND_RATE_CONTROL_H

/* Zero is the start. */
typedef struct rate_control {
    double age;     /* seconds of sound since it began, or last lost its hold */
    double surplus; /* smoothed */
    double drift;   /* between the two clocks, as far as it is known */
} rate_control;

/* After a push of `pushed` seconds, which left `surplus` more than the target queued. Gives the
 * change of speed: 0.01 is 1% fast. */
double rate_control_step(rate_control *control, double pushed, double surplus);

#endif
