// Tells ThreadSanitizer of one ordering that Swift's runtime makes but does not announce.
//
// Whoever resumes a continuation "releases" its task, and the task "acquires" itself when it is next run. But a task
// whose continuation is resumed before it has gone to sleep just carries on, after an atomic load in the runtime,
// which is not instrumented. Every await ends by freeing its callee's frame, so the missing acquire is added there.

#include <sanitizer/tsan_interface.h>

#define SWIFT_CALL __attribute__((swiftcall))

SWIFT_CALL void *swift_task_getCurrent(void);
SWIFT_CALL void __real_swift_task_dealloc(void *frame);

SWIFT_CALL void __wrap_swift_task_dealloc(void *frame) {
    void *task = swift_task_getCurrent();
    if (task) __tsan_acquire(task);
    __real_swift_task_dealloc(frame);
}
