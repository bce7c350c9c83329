<?xml version="1.0"?>
<!DOCTYPE a SYSTEM "a.dtd">
<a b="1.5" c="&amp;">x<d><![CDATA[y]]></d></a>
