shop: Corner Cycles
vip: false
after_hours: false
