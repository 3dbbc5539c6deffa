export { queens } from 'tremaux';
export { count } from 'tremaux/async';
