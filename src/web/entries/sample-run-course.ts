// With its index, this is the course.js of a course.

export {};
